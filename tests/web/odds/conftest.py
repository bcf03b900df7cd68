import datetime as dt

import pytest

from tests.builders import make_game, make_team, rated

EAST, WEST = ("Ash", "Birch", "Cedar"), ("Dogwood", "Elm", "Fir")


def day(number):
    return dt.date(2024, 12, number)


@pytest.fixture
def race(season):
    """Two conferences. Ash leads the East at 2-0, and these four games are still to play."""
    league = season.league
    for conference, names in (("East", EAST), ("West", WEST)):
        for name in names:
            make_team(season, name, conference=conference)
    make_team(season, "Visitors", rated=False)
    results = [
        ("Ash", "Birch", 70, 60),
        ("Cedar", "Ash", 55, 75),
        ("Birch", "Cedar", 66, 61),
        ("Ash", "Dogwood", 58, 64),
        ("Birch", "Dogwood", 71, 69),
        ("Birch", "Elm", 80, 50),
        ("Dogwood", "Fir", 72, 60),
        ("Ash", "Visitors", 90, 40),
    ]
    for number, result in enumerate(results, 1):
        make_game(league, *result, day(number))
    pairs = [("Birch", "Ash"), ("Ash", "Cedar"), ("Cedar", "Birch"), ("Fir", "Ash")]
    coming = [make_game(league, *pair, date=day(number)) for number, pair in enumerate(pairs, 20)]
    rated(season)
    return coming
