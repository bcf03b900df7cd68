import datetime as dt
import re

import pytest

from rankings.models.game import Status
from rankings.scores.write import save_games
from tests.builders import AUTHOR, OPENING_DAY, make_game, make_league, make_season, make_team, play_round_robin, rated
from tests.ledger_story import GAME_DAY, Story
from tests.web.reading import download, queries

PAGES = [f"/metro/accuracy/{page}" for page in ("", "weeks/", "divisions/", "seasons/", "published/", "outside/")]
COMPARISON = "/metro/comparison/"


def table(client, path, name, **query):
    return download(client, path, table=name, **query)


def open_everything(client, query=""):
    for path in (*PAGES, COMPARISON):
        page = client.get(path + query)
        assert page.status_code == 200, path
        assert not re.search(r"\bnan\b", page.text), path
        for source in re.findall(r'<img src="(/metro/accuracy[^"]+)"', page.text):
            assert client.get(source.replace("&amp;", "&")).text.startswith("<svg")


@pytest.fixture
def played(season):
    games = play_round_robin(season)
    for name in ("Ash", "Birch"):
        make_team(season, name, division="Large")
    make_team(season, "Fir", division="Small")
    rated(season)
    return games


def test_a_league_with_nothing_in_it_explains_itself(client, league):
    open_everything(client)
    make_season(league)
    open_everything(client)
    rated(league.seasons.get())
    open_everything(client)
    assert "No games to score yet" in client.get(PAGES[0]).text


@pytest.mark.parametrize("query", [{}, {"horizon": "week"}, {"horizon": "postseason"}, {"division": "Large"}])
def test_more_seasons_cost_no_more_queries(client, league, query):
    def add_season(year):
        season = make_season(league, year)
        make_team(season, "Ash", division="Large")
        make_game(league, "Ash", "Birch", 70, 60, season.start, stage="postseason")
        rated(season)

    add_season(2023)
    asked = queries(client, PAGES[3], **query)
    add_season(2024)
    add_season(2025)
    assert queries(client, PAGES[3], **query) == asked
    assert [row["Games"] for row in table(client, PAGES[3], "winners", **query)] == list("1113")


def test_one_tied_game_at_a_neutral_site_breaks_nothing(client, db):
    season = make_season(make_league(sport="soccer"))
    make_game(season.league, "Ash", "Birch", 1, 1, neutral=True)
    rated(season)
    open_everything(client)
    open_everything(client, "?method=aasm_hca")
    assert "mostly luck" in client.get(PAGES[0]).text


@pytest.mark.parametrize("query", ["", "?horizon=week&method=colley&division=Small", "?horizon=postseason"])
def test_every_page_and_chart_opens(client, played, query):
    open_everything(client, query)


def test_methods_and_baselines_are_scored_on_the_same_games(client, played):
    rows = {row["Method"]: row for row in table(client, PAGES[0], "methods")}
    assert list(rows)[-4:] == ["Colley", "RPI", "Wins-only Elo", "The home team wins"]
    home_wins = sum(game.home_score > game.away_score for game in played) / len(played)
    assert float(rows["The home team wins"]["Winners picked"]) == pytest.approx(home_wins, abs=1e-4)
    debuts = {next(game.pk for game in played if team in (game.home_id, game.away_id)) for team in teams_of(played)}
    assert (rows["Power"]["No forecast"], rows["ASM"]["No forecast"]) == ("0", str(len(debuts)))
    assert rows["Colley"]["Margin error"] == ""


def teams_of(games):
    return {game.home_id for game in games}


def test_games_are_counted_by_week_division_and_season(client, played):
    def counts(page):
        return [tuple(row.values())[:2] for row in table(client, page, "winners")]

    assert counts(PAGES[1])[-2:] == [("Nov 4, 2024", "7"), ("Oct 28, 2024", "3")]
    assert counts(PAGES[2]) == [("Large", "18"), ("Small", "10")]
    assert counts(PAGES[3]) == [("2024–25", "30")]
    assert "<dd>7</dd>" in client.get(PAGES[0], {"week": "2024-11-06"}).text


def test_a_hidden_method_appears_nowhere(client, db):
    season = make_season(make_league(hidden_methods=["power", "elo"], default_method="aasm_hca"))
    play_round_robin(season)
    rated(season)
    assert not {"Power", "Elo"} & {row["Method"] for row in table(client, PAGES[0], "methods")}
    assert not {"Power", "Elo"} & {*table(client, COMPARISON, "comparison")[0], *table(client, PAGES[1], "winners")[0]}
    for path in ("?method=power", "calibration.svg?method=elo", "elo-curve.svg"):
        assert client.get(PAGES[0] + path).status_code == 404


@pytest.mark.parametrize("query", ["horizon=soon", "measure=luck", "week=13", "week=0001-01-01"])
def test_a_senseless_choice_is_refused(client, season, query):
    assert client.get(f"{PAGES[1]}?{query}").status_code == 400


def test_the_comparison_finds_the_team_that_wins_narrowly_and_loses_badly(client, league, season):
    results = [("Lucky", "Ash", 51, 50), ("Lucky", "Elm", 51, 50), ("Lucky", "Fir", 20, 90)]
    results += [("Ash", "Elm", 60, 55), ("Ash", "Fir", 60, 55), ("Elm", "Fir", 60, 55)]
    for day, result in enumerate(results):
        make_game(league, *result, OPENING_DAY + dt.timedelta(days=day), neutral=True)
    rated(season)
    lucky = next(row for row in table(client, COMPARISON, "comparison") if row["Team"] == "Lucky")
    assert (lucky["Adjusted margin"], lucky["Colley"], float(lucky["Spread"])) == ("4", "1", 3)
    ranks = [int(lucky[label]) for label in ("Power", "Adjusted margin", "Elo", "Colley", "RPI", "SOR")]
    assert float(lucky["Average"]) == pytest.approx(sum(ranks) / 6, abs=1e-4)
    assert "Lucky" in [row["Team"] for row in table(client, COMPARISON, "disagreements")[:2]]


def test_tiers_that_never_meet_are_compared_apart(client, season):
    play_round_robin(season, ("Ash", "Birch", "Cedar"))
    play_round_robin(season, ("Oak", "Pine", "Yew"))
    rated(season)
    assert [row["Rank"] for row in table(client, COMPARISON, "comparison")].count("1") == 2


def test_the_published_record_holds_only_what_was_frozen(client, season, monkeypatch):
    story = Story(season, monkeypatch)
    assert "No frozen forecasts yet" in client.get(PAGES[4]).text
    story.play()
    (row,) = table(client, PAGES[4], "published-forecasts")
    assert [row[name] for name in ("Game", "Favorite", "Result")] == ["Fir at Ash", "Ash", "Right, 70–60"]
    error = float(table(client, PAGES[4], "published")[0]["Margin error"])
    assert error == pytest.approx(abs(10 - story.frozen().forecast.margin), abs=1e-4)


def test_the_published_record_says_what_became_of_each_forecast(client, season, monkeypatch):
    def results():
        return [row["Result"] for row in table(client, PAGES[4], "published-forecasts")]

    story = Story(season, monkeypatch)
    story.go_to(GAME_DAY, "20:00")
    assert results() == ["No score yet"]
    story.edit(status=Status.POSTPONED)
    assert results() == ["Postponed"]
    story.edit(status=Status.SCHEDULED, date=GAME_DAY + dt.timedelta(days=1))
    story.play()
    story.edit(home_id=story.game.away_id, away_id=story.game.home_id)
    assert results() == ["Wrong, 60–70", "Rescheduled"]
    save_games(season.league, [], AUTHOR, [story.game])
    assert results()[0] == "Game deleted"


def test_listing_a_neutral_games_winner_first_does_not_bend_the_calibration(client, league, season):
    games = [make_game(league, "Ash", "Birch", 70, 60, neutral=True)]
    games.append(make_game(league, "Birch", "Ash", 70, 60, neutral=True, number=2))
    rated(season)
    (even,) = table(client, PAGES[0], "calibration")
    assert (float(even["Home team won"]), float(even["Games"])) == (0.5, len(games))
