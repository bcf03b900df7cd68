import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.engine.methods import METHODS
from tests.builders import make_game, make_league, make_season, make_team, play_round_robin, rated
from tests.web.reading import column, download, words

FIRST_SUNDAY = "2024-11-03"


def test_adjusted_margin_shows_every_column_with_hca_and_each_sigma(triangle, client):
    page = words(client.get("/metro/", {"method": "aasm_hca", "date": FIRST_SUNDAY}))
    assert "W–L AASM+HCA SOS Last week AASM ASM APS APA" in page
    assert "1 Ash Large 4–0 +10.00 −5.00 3 — +10.00 1 +15.00 1 69.0 1 54.0 1" in page
    assert "(HCA) +3.00 points" in page
    assert "(σ): AASM+HCA 0.00 AASM 3.00" in page
    assert "Includes 6 counted games through Nov 3, 2024." in page


def test_elo_shows_rating_offense_defense_record_and_movement(league, season, client):
    make_game(league, "Ash", "Birch", 68, 60)
    rated(season)
    page = words(client.get("/metro/?method=elo"))
    assert "W–L Rating O D Change" in page
    assert "1 Ash 1–0 1015.0" in page
    assert "▼15.0" in page


def test_every_shown_method_has_a_tab_and_a_hidden_one_has_none(triangle, client):
    triangle.league.hidden_methods = ["elo"]
    triangle.league.save()
    page = client.get("/metro/").text
    assert [key for key in METHODS if f"?method={key}" not in page] == ["elo"]
    assert client.get("/metro/?method=elo").status_code == 404


def test_a_filter_ranks_within_itself_and_keeps_the_overall_rank(triangle, client):
    rows = download(client, "/metro/", method="aasm_hca", date=FIRST_SUNDAY, division="Small")
    assert column(rows, "Rank") == {"Birch": 1, "Cedar": 2}
    assert column(rows, "Overall") == {"Birch": 2, "Cedar": 3}


def test_a_column_named_as_the_method_orders_its_tab(triangle, client):
    rows = download(client, "/metro/", method="sos", date=FIRST_SUNDAY)
    assert [row["Team"] for row in rows] == ["Cedar", "Birch", "Ash"]


def test_a_first_week_is_provisional_in_groups_with_no_hca_or_sigma(db, client):
    league = make_league(default_method="aasm_hca")
    season = make_season(league)
    make_team(season, "Idle")
    for home, away in (("Ash", "Birch"), ("Birch", "Cedar"), ("Dogwood", "Elm")):
        make_game(league, home, away, 70, 60)
    rated(season)
    page = words(client.get("/metro/?method=aasm_hca&sort=-team"))
    assert "Provisional." in page
    assert "(HCA) not known yet" in page
    assert "σ" not in page
    order = ["3 Cedar", "1 Ash", "Not linked yet: group 2 2 Elm", "1 Dogwood", "No counted games yet — Idle"]
    assert sorted(order, key=page.index) == order
    assert client.get("/metro/").context["method"].has_preseason_value


@pytest.mark.parametrize("method", ["aasm_hca", "elo"])
def test_tiers_that_never_meet_stand_apart_in_the_admins_order(db, client, method):
    season = make_season(make_league(sport="soccer", division_order="Top\nLower"))
    for division, names in (("Lower", "ABC"), ("Top", "XYZ")):
        for name in names:
            make_team(season, name, division=division)
        play_round_robin(season, names)
    make_game(season.league, "A", "B", 1, 1, dt.date(2025, 1, 5))
    rated(season)
    rows = download(client, "/metro/", method=method)
    assert [row["Group"] for row in rows] == 3 * ["Top"] + 3 * ["Lower"]
    assert rows[0]["Rank"] == rows[3]["Rank"] == "1"
    assert "W–L–T" in words(client.get("/metro/", {"method": method}))


def test_volleyball_has_no_columns_in_points(db, client):
    season = make_season(make_league(sport="volleyball"))
    play_round_robin(season)
    rated(season)
    headers = {header for method in METHODS for header in download(client, "/metro/", method=method)[0]}
    assert "ASM" in headers
    assert not headers & {"APS", "APA", "O", "D"}


def test_the_page_says_when_an_update_is_pending(triangle, client):
    assert "pending" not in words(client.get("/metro/"))
    make_game(triangle.league, "Ash", "Birch", 50, 40, dt.date(2024, 12, 1))
    assert "An update is pending" in words(client.get("/metro/"))


def test_a_past_date_links_to_the_sundays_on_either_side(triangle, client):
    steps = client.get("/metro/?date=2024-11-10").context["steps"]
    assert [step.url.partition("date=")[2] for step in steps] == ["2024-11-03", "2024-11-17", ""]


PAGES = ["", "archive/", "last-week/", "schedule-strength/", "methods/"]


@pytest.mark.parametrize("page", PAGES)
def test_a_league_with_no_season_no_teams_or_no_games_explains_itself(league, client, page):
    expected = "once the league has been rated" if page == "methods/" else "No rankings yet"
    assert expected in words(client.get(f"/metro/{page}"))
    season = make_season(league)
    assert expected in words(client.get(f"/metro/{page}"))
    for team in ("", "Ash"):
        if team:
            make_team(season, team)
        rated(season)
        for method in METHODS:
            assert "nan" not in words(client.get(f"/metro/{page}?method={method}")).split()


@pytest.mark.parametrize("page", PAGES)
def test_a_larger_league_costs_no_more_queries(db, client, page):
    counts = []
    for slug, names in (("small", "ABCD"), ("large", "ABCDEFGH")):
        season = make_season(make_league(slug))
        play_round_robin(season, names)
        rated(season)
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/{slug}/{page}")
        counts.append(len(queries))
    assert counts[0] == counts[1] > 0
