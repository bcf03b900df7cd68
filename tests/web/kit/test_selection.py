import datetime as dt

import pytest

from rankings.scores.staleness import mark_stale
from rankings.web.kit.selection import select
from tests.builders import make_season, make_team, rated


@pytest.fixture
def choose(league, season, rf):
    make_team(make_season(league, 2024), "Ash", division="Old")
    make_team(season, "Ash", division="New")
    return lambda query: select(rf.get(f"/metro/?{query}"), "metro")


@pytest.mark.parametrize(
    ("query", "year", "date"),
    [
        ("", 2025, None),
        ("season=&date=&division=", 2025, None),
        ("season=2024", 2024, None),
        ("date=2024-01-07", 2024, dt.date(2024, 1, 7)),
        ("date=2024-07-01", 2024, dt.date(2024, 7, 1)),
        ("season=2025&date=2024-10-27", 2025, dt.date(2024, 10, 27)),
        ("season=2025&date=2024-01-07", 2025, None),
    ],
)
def test_a_date_finds_its_season_and_a_named_season_wins(choose, query, year, date):
    selection = choose(query)
    assert (selection.season.year, selection.date) == (year, date)


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ("date=2025-02-30", 400, "must be a real day"),
        ("date=0001-01-01", 400, "in the years 1800 to 2200"),
        ("season=last", 400, "must be a year"),
        (f"season={'9' * 40}", 400, "must be a year"),
        ("season=1999", 404, "no 1999 season"),
        ("division=Other", 404, "no division of that name"),
        ("conference=Other", 404, "no conference of that name"),
        ("method=poll", 404, "no ranking by that method"),
        ("format=xml", 400, "html or csv"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_value_is_refused_in_plain_words(choose, client, query, status, message):
    response = client.get(f"/metro/?{query}")
    assert response.status_code == status
    assert message in response.text


def test_a_division_of_another_season_gives_an_empty_table(choose, season, client):
    rated(season)
    assert "No rated team is in Old this season." in client.get("/metro/?division=Old").text


@pytest.mark.parametrize("page", ["", "last-week/", "schedule-strength/", "standings/", "seeding/"])
def test_a_season_without_teams_does_not_blame_a_filter(season, client, page):
    mark_stale(season.league_id)
    rated(season)
    assert "This season has no rated teams yet." in client.get(f"/metro/{page}").text


def test_an_unknown_league_is_not_found(db, client):
    assert "no league at this address" in client.get("/nowhere/").text
