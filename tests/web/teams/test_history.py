import datetime as dt
from xml.etree import ElementTree

import pytest

from tests.builders import make_game, make_season, make_team, play_round_robin, rated
from tests.web.reading import download, words


@pytest.fixture
def three_seasons(league):
    """Ash wins under an old name, then loses in another division, then is gone."""
    for year, name, division, score in ((2023, "Old Ash", "Small", 80), (2024, "", "Large", 40)):
        season = make_season(league, year)
        membership = make_team(season, "Ash", division=division).memberships.filter(season=season)
        membership.update(name=name)
        make_game(league, "Ash", "Birch", score, 60, dt.date(year, 1, 5), neutral=True)
        make_game(league, "Birch", "Ash", 60, score, dt.date(year, 3, 5), neutral=True, stage="postseason")
    play_round_robin(season := make_season(league), ("Birch", "Cedar"))
    rated(season)


def test_each_season_has_its_own_name_division_record_and_finish(client, three_seasons):
    rows = download(client, "/metro/teams/ash/history/", method="aasm_hca")
    wanted = (
        "Season",
        "Name",
        "Division",
        "Record wins",
        "Record losses",
        "Postseason wins",
        "Finish",
        "Adjusted margin",
    )
    assert [[row[name] for name in wanted] for row in rows] == [
        ["2023–24", "Ash", "Large", "0", "2", "0", "2", "-10.0"],
        ["2022–23", "Old Ash", "Small", "2", "0", "1", "1", "10.0"],
    ]


def test_a_team_that_left_opens_on_its_last_season(client, three_seasons):
    assert "Ash 2023–24" in words(client.get("/metro/teams/ash/"))
    assert "had no part in the 2024–25 season" in words(client.get("/metro/teams/ash/?season=2025"))


def test_an_earlier_season_links_to_opponents_in_that_season(client, three_seasons):
    assert 'href="/metro/teams/birch/?season=2023"' in client.get("/metro/teams/ash/?season=2023").text


def test_the_chart_names_the_teams_own_seasons(client, three_seasons):
    labels = set(ElementTree.fromstring(client.get("/metro/teams/ash/history/chart.svg").text).itertext())
    assert {"Power", "Rank", "2022–23", "2023–24"} <= labels
    assert "2024–25" not in labels
