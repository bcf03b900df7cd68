import pytest

from rankings.models.game import Game
from rankings.publishing.forecasts import forecast_games
from tests.builders import make_game, make_league, make_season, make_team, rated
from tests.web.odds.conftest import day
from tests.web.odds.reading import download, figures

PAGE = "/metro/standings/"


def east(client, **query):
    return download(client, PAGE, "standings", conference="East", **query)


def test_standings_count_conference_games_and_the_overall_record_counts_all(client, race):
    assert list(figures(east(client), "Rank", "Wins", "Losses", "Overall wins", "Overall losses").items()) == [
        ("Ash", (1, 2, 0, 3, 1)),
        ("Birch", (2, 1, 1, 3, 1)),
        ("Cedar", (3, 0, 2, 0, 2)),
    ]


@pytest.mark.parametrize(
    ("facts", "wins", "overall_wins"),
    [
        ({"forfeited_by": "away"}, 1, 1),
        ({"home_score": 2, "away_score": 0}, 1, 1),
        ({"home_score": 60, "away_score": 50, "in_standings": False}, 0, 1),
        ({"home_score": 60, "away_score": 50, "stage": "postseason"}, 0, 1),
        ({"home_score": 60, "away_score": 50, "stage": "exhibition"}, 0, 0),
        ({"status": "cancelled"}, 0, 0),
    ],
)
def test_forfeits_count_in_the_standings_and_marked_games_do_not(client, league, race, facts, wins, overall_wins):
    make_game(league, "Cedar", "Ash", date=day(15), **facts)
    assert figures(east(client), "Wins", "Overall wins")["Cedar"] == (wins, overall_wins)


def test_soccer_goes_by_points_then_goal_difference(client, db):
    league = make_league(sport="soccer")
    season = make_season(league)
    results = [("Ash", "Birch", 1, 0), ("Ash", "Cedar", 0, 3), ("Elm", "Birch", 1, 1), ("Elm", "Cedar", 0, 0)]
    results += [("Fir", "Birch", 2, 0), ("Fir", "Cedar", 0, 1)]
    for number, result in enumerate(results, 1):
        make_game(league, *result, day(number))
    rated(season)
    table = figures(download(client, PAGE, "standings"), "Pts", "GD")
    assert list(table.items()) == [
        ("Cedar", (7, 4)),
        ("Fir", (3, 1)),
        ("Ash", (3, -2)),
        ("Elm", (2, 0)),
        ("Birch", (1, -3)),
    ]


def test_the_projected_record_adds_up_the_games_own_forecasts_even_for_an_overdue_game(client, league, race):
    overdue = make_game(league, "Ash", "Elm", date=day(3))
    make_game(league, "Ash", "Visitors", date=day(28))
    chances = forecast_games(league, Game.objects.all())
    at_home, away = (race[1], overdue), (race[0], race[3])
    wins = 3 + sum(chances[game.pk].home_win for game in at_home) + sum(chances[game.pk].away_win for game in away)
    projected = figures(east(client), "Projected overall wins", "Projected overall losses")["Ash"]
    assert projected == pytest.approx((wins, 8 - wins), abs=1e-4)


def test_title_odds_add_up_to_one_and_do_not_flicker(client, race):
    odds = figures(east(client), "Title")
    assert sum(chance for (chance,) in odds.values()) == pytest.approx(1, abs=1e-3)
    assert odds["Ash"] > odds["Birch"] > odds["Cedar"]
    assert figures(east(client, sort="team"), "Title") == odds


def test_a_past_date_treats_later_results_as_still_to_play(client, race):
    wins, losses, *projected = figures(
        east(client, date="2024-12-01"), "Wins", "Losses", "Projected wins", "Projected losses"
    )["Ash"]
    assert (wins, losses, sum(projected)) == pytest.approx((1, 0, 4), abs=1e-3)


def test_without_games_left_there_are_no_title_odds_and_the_page_says_why(client, race):
    assert "Title" not in download(client, PAGE, "standings", conference="West")["Elm"]
    assert "there are no title odds" in client.get(PAGE, {"conference": "West"}).text


def test_an_uneven_schedule_is_pointed_out(client, league, race):
    make_game(league, "Dogwood", "Elm", date=day(25))
    assert "far more games" in client.get(PAGE, {"conference": "West"}).text
    assert "far more games" not in client.get(PAGE, {"conference": "East"}).text


def test_conferences_are_compared_by_record_and_by_average_power(client, season, race):
    powers = [power for (power,) in figures(east(client), "Power").values()]
    overview = download(client, PAGE, "conferences", "Conference")
    assert figures(overview, "Against others wins", "Against others losses") == {"East": (2, 1), "West": (1, 2)}
    assert float(overview["East"]["Average Power"]) == pytest.approx(sum(powers) / 3, abs=1e-3)
    assert overview["East"]["In first place"] == "Ash"
    against = download(client, PAGE, "conferences", "Conference", conference="East")
    assert figures(against, "Our record wins", "Our record losses") == {"East": (None, None), "West": (2, 1)}


@pytest.mark.parametrize("path", ["standings", "what-if", "seeding", "brackets"])
def test_every_page_opens_at_each_stage_of_a_new_league(client, league, path):
    def opens(**query):
        return client.get(f"/metro/{path}/", query).status_code == 200

    assert opens()
    season = make_season(league)
    assert opens()
    rated(season)
    assert opens()
    make_team(season, "Ash", conference="East")
    make_team(season, "Birch", division="Large")
    rated(season)
    assert opens()
    assert opens(conference="East")
    assert opens(conference="East", division="Large")


def test_a_phone_shows_the_whole_projected_record(live_server, page, race):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{live_server.url}/metro/standings/?conference=East")
    region = page.locator("#table-standings .table-scroll")
    edge, column = (
        region.bounding_box(),
        region.get_by_role("columnheader", name="Projected", exact=True).bounding_box(),
    )
    assert column["x"] + column["width"] <= edge["x"] + edge["width"]
