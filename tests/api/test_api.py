import datetime as dt

import pytest

from tests.builders import OPENING_DAY, make_game, make_team, rated

API = "/api/v1/leagues"


@pytest.fixture
def played(league, season):
    make_team(season, "Ash", division="Large")
    make_team(season, "Visitors", rated=False)
    make_game(league, "Ash", "Birch", 68, 60, time=dt.time(19))
    make_game(league, "Birch", "Visitors", 2, 0)
    make_game(league, "Birch", "Ash", date=dt.date(2025, 1, 10))
    rated(season)


def test_rankings_on_any_date(client, played):
    now = client.get(f"{API}/metro/rankings?method=elo").json()
    assert [(team["rank"], team["name"], team["values"]["elo"], team["wins"]) for team in now["items"]] == [
        (1, "Ash", 1015, 1),
        (2, "Birch", 985, 0),
    ]
    before = client.get(f"{API}/metro/rankings?method=aasm_hca&date=2024-11-02").json()
    assert (now["through"], before["through"], before["items"][0]["values"]["asm"]) == (str(OPENING_DAY), None, None)


def test_paging_leads_through_every_game_once(client, played):
    games, path = [], f"{API}/metro/games?limit=2"
    while path:
        page = client.get(path).json()
        games, path = games + page["items"], page["next"]
    assert [(game["winner"], game["by_forfeit"], bool(game["forecast"])) for game in games] == [
        ("home", False, True),
        ("home", True, False),
        (None, False, True),
    ]
    assert client.get(f"{API}/metro/games/{games[0]['id']}").json() == games[0]


def test_filters(client, played):
    assert client.get(f"{API}/metro/games?team=ash&status=final").json()["count"] == 1
    assert [team["slug"] for team in client.get(f"{API}/metro/teams?division=Large").json()["items"]] == ["ash"]


def test_a_matchup_agrees_with_the_same_coming_game(client, played):
    (game,) = client.get(f"{API}/metro/games?status=scheduled").json()["items"]
    assert client.get(f"{API}/metro/matchup?home=birch&away=ash").json()["forecast"] == game["forecast"]


def test_leagues_and_teams(client, played):
    response = client.get(API)
    assert response["Access-Control-Allow-Origin"] == "*"
    assert response.json()["items"][0]["seasons"] == [{"year": 2025, "start": "2024-11-01", "end": "2025-04-30"}]
    season = {"year": 2025, "name": "Ash", "conference": "", "division": "Large", "rated": True}
    assert client.get(f"{API}/metro/teams/ash").json()["seasons"] == [season]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("nowhere", 404, "no league"),
        ("metro/rankings?date=soon", 400, "date"),
        ("metro/rankings?season=1999", 404, "no 1999 season"),
        ("metro/games?limit=9999", 400, "limit"),
        (f"metro/games/{10**30}", 404, "no such game"),
        ("metro/matchup?home=ash&away=ash", 400, "itself"),
        ("metro/matchup?home=ash&away=visitors", 404, "rated"),
    ],
)
def test_an_error_is_json_that_names_its_cause(client, played, path, status, cause):
    response = client.get(f"{API}/{path}")
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_a_hidden_method_is_not_served_and_nothing_can_be_written(client, league, played):
    league.hidden_methods = ["elo"]
    league.save()
    assert client.get(f"{API}/metro/rankings?method=elo").status_code == 404
    assert client.post(f"{API}/metro/games").status_code == 405


def test_the_guide_lists_every_call(client, db):
    guide = client.get(client.get("/api/v1/").json()["docs"]).text
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert len(paths) == 8
    assert all(path in guide for path in paths)


def test_a_columns_key_ranks_by_that_column_here_on_the_seeding_sheet_and_in_the_embed(client, league, season):
    # Birch scored the most, and Ash won by the most.
    make_game(league, "Ash", "Elm", 50, 20)
    make_game(league, "Birch", "Elm", 90, 89, dt.date(2025, 1, 10))
    rated(season)
    answer = client.get(f"{API}/metro/rankings?method=aps").json()
    teams = answer["items"]
    assert answer["method"] == "aps"
    assert "/metro/embed/?method=aps" in client.get("/metro/share/?method=aps").text
    assert [(team["rank"], team["name"]) for team in teams] == [(1, "Birch"), (2, "Elm"), (3, "Ash")]
    for page in ("seeding", "embed"):
        text = client.get(f"/metro/{page}/?method=aps").text
        assert text.index(">Birch</a>") < text.index(">Elm</a>") < text.index(">Ash</a>")
        assert "APS" in text
