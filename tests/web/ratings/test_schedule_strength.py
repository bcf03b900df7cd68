import datetime as dt

from tests.builders import make_game, make_team, rated
from tests.web.reading import column, download

PAGE = "/metro/schedule-strength/"


def test_played_and_remaining_are_mean_opponent_ratings_with_ranks(triangle, client):
    make_team(triangle, "Outsider", rated=False)
    make_game(triangle.league, "Ash", "Birch", date=dt.date(2024, 12, 1))
    make_game(triangle.league, "Ash", "Outsider", date=dt.date(2024, 12, 2))
    make_game(triangle.league, "Birch", "Cedar", date=dt.date(2024, 12, 3), status="cancelled")
    rated(triangle)
    rows = download(client, PAGE, date="2024-11-03")
    assert list(column(rows, "Played").items()) == [("Cedar", 5), ("Birch", 0), ("Ash", -5)]
    assert column(rows, "Played rank") == {"Cedar": 1, "Birch": 2, "Ash": 3}
    # The upset of November 12 was still to come on that date.
    assert column(rows, "Remaining") == {"Ash": -5, "Birch": 10, "Cedar": 10}
    assert column(rows, "Remaining rank") == {"Ash": 3, "Birch": 1, "Cedar": 1}
    assert column(rows, "Whole season")["Birch"] == 2


def test_a_finished_season_has_nothing_remaining(triangle, client):
    assert set(column(download(client, PAGE), "Remaining").values()) == {None}
