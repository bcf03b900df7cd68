import datetime as dt

from tests.builders import make_game, make_league, make_live_season, make_team, rated
from tests.web.reading import download, words

PAGE = "/metro/scores/"


def test_it_opens_on_the_day_with_games_nearest_today(client, under_way):
    league = under_way().league
    for days, away in ((-3, "Birch"), (1, "Cedar"), (9, "Elm")):
        make_game(league, "Ash", away, date=league.today() + dt.timedelta(days=days))
    assert [row["Away team"] for row in download(client, PAGE)] == ["Cedar"]


def test_an_upset_is_a_win_by_the_underdog_and_a_forfeit_is_none(client, under_way):
    league = (season := under_way()).league
    for facts in (("Ash", "Fir", 50, 60), ("Birch", "Elm", 70, 60), ("Birch", "Fir", 0, 2)):
        make_game(league, *facts, league.today())
    rated(season)
    upsets, results = words(client.get(PAGE)).split("Biggest upsets")[1].split("Results", 1)
    assert "Fir over #1 Ash 60–50" in upsets
    assert "Birch" not in upsets
    assert "The favorite won 1 of 2 forecast games." in results
    assert "W L — — Final Forfeit" in results
    assert '<table class="fixtures">' in client.get(PAGE).text  # which is what makes each winner bold


def test_the_best_matchup_is_between_the_strongest_teams(client, under_way):
    league = (season := under_way()).league
    best, second, *others = (team.name for team in _in_order(rated(season)))
    for home, away in (others[:2], (second, best), others[2:]):
        make_game(league, home, away, date=league.today() + dt.timedelta(days=1))
    assert f"Best matchups #1 {best} at #2 {second}" in words(client.get(PAGE))


def test_games_are_in_order_of_start_and_say_where_they_stand(client, league, season):
    make_game(league, "Ash", "Birch", time=dt.time(19, 30))
    make_game(league, "Cedar", "Elm", time=dt.time(12), status="postponed")
    page = words(client.get(PAGE))
    assert page.index("Postponed") < page.index("No score yet")


def test_a_filter_keeps_the_games_of_either_side(client, league, season):
    make_team(season, "Birch", conference="Valley")
    make_game(league, "Ash", "Birch", 70, 60)
    make_game(league, "Cedar", "Elm", 70, 60)
    [row] = download(client, PAGE, conference="Valley")
    assert (row["Home team"], row["Home score"], row["Away score"]) == ("Ash", "70", "60")


def test_a_day_without_games_points_to_the_nearest_with_some(client, league, season):
    make_game(league, "Ash", "Birch", 70, 60)
    response = client.get(PAGE, {"date": "2024-12-25"})
    assert "There is no game on this day" in words(response)
    assert "?date=2024-11-04" in response.text


def test_a_league_with_no_season_explains_itself(client, league):
    assert "Games appear here" in words(client.get(PAGE))


def _in_order(ranking):
    return [ranking.teams[place] for place in ranking.sections(ranking.opening_method)[0].places]


def test_a_narrow_favorites_loss_is_a_miss_but_no_upset(client, db):
    season = make_live_season(make_league())
    league = season.league
    yesterday = league.today() - dt.timedelta(days=1)
    make_game(league, "Ash", "Birch", 61, 60, yesterday, neutral=True)
    make_game(league, "Ash", "Birch", 60, 70, league.today(), neutral=True)
    rated(season)
    page = words(client.get(PAGE))
    assert "The favorite won 0 of 1 forecast game." in page
    assert "upset" not in page.lower()
