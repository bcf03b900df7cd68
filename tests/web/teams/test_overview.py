import datetime as dt
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.models.team import FormerAddress
from tests.builders import make_game, make_league, make_live_season, make_season, make_team, play_round_robin, rated
from tests.web.reading import column, download, words

BENEATH = ("", "rating/", "history/", "chart.svg", "history/chart.svg")


def test_every_kind_of_result_reads_right(client, ash):
    results = [row["Result"] for row in download(client, ash, table="results")]
    assert results == ["W 68–60", "L 70–71 2OT", "W 90–40", "W forfeit", "L 50–80", "", "W 80–50"]
    page = words(client.get(ash))
    assert "Record 4–1 3–1 against rated teams" in page
    assert all(note in page for note in ("Outsider unrated", "Exhibition", "Cancelled", "Postseason · Neutral site"))


def test_elo_is_shown_before_and_after_counted_games_only(client, ash):
    rows = download(client, ash, table="results", method="elo")
    assert (rows[0]["Before"], rows[0]["After"]) == ("1000.0", "1015.0")  # the method's own worked example
    assert [bool(row["After"]) for row in rows] == [True, True, False, False, False, False, True]
    assert (rows[1]["Before"], rows[6]["Before"]) == (rows[0]["After"], rows[1]["After"])


@pytest.mark.parametrize(("method", "heading"), [("power", "Power"), ("aasm_hca", "AASM+HCA"), ("rpi", "RPI")])
def test_before_and_after_are_the_tables_on_either_side_of_the_game(client, ash, method, heading):
    last = download(client, ash, table="results", method=method)[-1]
    for label, date in (("Before", "2024-11-09"), ("After", "2024-11-10")):
        assert float(last[label]) == column(download(client, "/metro/", method=method, date=date), heading)["Ash"]


def test_games_rated_together_share_their_elo_before_and_after(client, league, season):
    make_game(league, "Ash", "Birch", 68, 60)
    make_game(league, "Cedar", "Ash", 40, 60)
    rated(season)
    rows = download(client, "/metro/teams/ash/", table="results", method="elo")
    assert [(row["Before"], row["After"], row["Change"]) for row in rows] == [
        ("1000.0", "1052.5", "15.0"),
        ("1000.0", "1052.5", "37.5"),
    ]


def test_a_shoot_out_is_a_win_with_a_level_score_and_a_draw_is_a_tie(client, db):
    season = make_season(league := make_league(sport="soccer"))
    make_game(league, "Birch", "Ash", 1, 1, shootout_winner="away")
    make_game(league, "Ash", "Cedar", 0, 0, number=2)
    make_game(league, "Ash", "Elm", 2, 0, number=3)
    rated(season)
    page = words(client.get("/metro/teams/ash/"))
    assert all(text in page for text in ("Record 2–0–1", "W 1–1 shoot-out", "T 0–0", "W 2–0"))


def test_splits_count_results_by_site_and_kind(client, ash):
    rows = download(client, ash, table="splits")
    assert {row["Games"]: (row["Record wins"], row["Record losses"], row["Margin"]) for row in rows} == {
        "Home": ("2", "0", "29.0"),
        "Away": ("1", "1", "-1.0"),
        "Neutral site": ("1", "0", "30.0"),
        "Conference": ("2", "0", "8.0"),
        "Non-conference": ("1", "1", "24.5"),
        "Postseason": ("1", "0", "30.0"),
        "Close games": ("0", "1", "-1.0"),
    }


def test_the_best_win_is_over_the_best_opponent_and_the_worst_loss_is_to_the_worst(client, league, season):
    for day, (opponent, score) in enumerate([("Good", 61), ("Bad", 61), ("Good", 59), ("Bad", 59)], 1):
        make_game(league, "Ash", opponent, score, 60, dt.date(2024, 11, day))
    make_game(league, "Good", "Bad", 90, 40)
    rated(season)
    page = words(client.get("/metro/teams/ash/"))
    assert "Best wins vs Good" in page
    assert "Worst losses vs Bad" in page


def test_offense_and_defense_average_the_counted_games(client, ash):
    rows = download(client, ash, table="ends")
    assert [float(row["Per game"]) for row in rows] == pytest.approx([218 / 3, 181 / 3], abs=1e-4)


def test_the_projected_record_adds_up_the_chances_shown(client, db):
    season = make_live_season(league := make_league(sport="soccer"))
    make_team(season, "Outsider", rated=False)
    make_game(league, "Ash", "Birch", 3, 0, season.start)
    coming = [("Ash", "Birch", {}), ("Birch", "Ash", {}), ("Ash", "Birch", {"stage": "exhibition"})]
    coming += [("Ash", "Outsider", {}), ("Ash", "Birch", {"status": "postponed"})]
    for days, (home, away, more) in enumerate(coming, 1):
        make_game(league, home, away, date=league.today() + dt.timedelta(days=days), **more)
    rated(season)
    rows = download(client, "/metro/teams/ash/", table="remaining")
    assert [bool(row["Win"]) for row in rows] == [True, True, True, False, False]
    wins, ties = (sum(float(row[name]) for row in rows[:2]) for name in ("Win", "Tie"))
    page = words(client.get("/metro/teams/ash/"))
    assert f"Projected record {1 + wins:.1f}–{2 - wins - ties:.1f}–{ties:.1f} with 2 games to play" in page
    assert "leaves out 1 game against unrated teams" in page


def test_a_past_date_shows_later_games_as_still_to_come(client, ash):
    page = words(client.get(ash, {"date": "2024-11-05"}))
    assert "Record 1–1" in page
    assert "80–50" not in page


def test_an_unrated_team_has_a_record_and_no_rating(client, ash):
    page = words(client.get("/metro/teams/outsider/"))
    assert all(text in page for text in ("Not rated.", "Record 0–1", "L 40–90"))
    assert "Power" not in page


def test_a_starting_rating_is_shown(client, season):
    make_team(season, "Ash", starting_rating=1075)
    rated(season)
    assert "starting Elo rating at 1075" in words(client.get("/metro/teams/ash/"))


def test_nobody_is_first_while_all_are_level(client, league, season):
    make_game(league, "Ash", "Birch")
    rated(season)
    assert "All teams are tied so far" in words(client.get("/metro/teams/ash/"))


def test_a_hidden_method_is_on_no_page_and_at_no_address(client, league, ash):
    league.hidden_methods, league.default_method = ["power"], "elo"
    league.save()
    for page in BENEATH:
        assert "Power" not in client.get(ash + page).text
        assert client.get(ash + page, {"method": "power"}).status_code == 404


def test_a_former_address_redirects_for_good_and_keeps_the_view(client, league, ash):
    FormerAddress.objects.create(team=league.teams.get(slug="ash"), slug="old-ash")
    response = client.get("/metro/teams/old-ash/rating/?method=elo")
    assert (response.status_code, response.url) == (301, "/metro/teams/ash/rating/?method=elo")
    assert client.get("/metro/teams/never/").status_code == 404


@pytest.mark.parametrize("page", BENEATH)
def test_pages_open_before_any_rating_and_outside_the_teams_seasons(client, league, season, page):
    make_game(league, "Ash", "Birch", 70, 60)
    make_season(league, 2026)
    for _ in ("before rating", "after"):
        for query in ({}, {"season": 2026}, {"date": "1800-01-01", "method": "aasm_hca"}, {"method": "elo"}):
            assert client.get(f"/metro/teams/ash/{page}", query).status_code == 200
        rated(season)


def test_a_name_stays_text(client, league, season):
    make_game(league, "Ash", '<b x="$1$">&', 70, 60)
    rated(season)
    for page in BENEATH[:3]:
        assert all("<b x" not in client.get(team.get_absolute_url() + page).text for team in league.teams.all())
    assert ElementTree.fromstring(client.get("/metro/teams/b-x1/chart.svg").text).tag.endswith("svg")


def test_queries_do_not_grow_with_the_league(client, db):
    counts = []
    for slug, size in (("warm", 3), ("small", 3), ("large", 7)):
        season = make_season(make_league(slug))
        play_round_robin(season, "ABCDEFG"[:size])
        rated(season)
        with CaptureQueriesContext(connection) as queries:
            assert all(client.get(f"/{slug}/teams/a/{page}").status_code == 200 for page in BENEATH)
        counts.append(len(queries))
    assert counts[1] == counts[2]
