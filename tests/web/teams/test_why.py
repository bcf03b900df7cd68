import datetime as dt
import re

import pytest

from tests.builders import by_name, make_game, make_league, make_season, make_team, play_round_robin, rated
from tests.web.reading import download, words

PAGE = "/metro/teams/ash/rating/"


def figure(page, label):
    return float(re.search(rf"{label} ([+−]?[\d.]+)", page)[1].replace("−", "-"))


@pytest.mark.parametrize("sport", ["basketball", "volleyball"])
@pytest.mark.parametrize("method", ["power", "aasm_hca"])
def test_the_games_and_the_starting_point_add_up_to_the_published_rating(client, db, sport, method):
    play_round_robin(make_season(league := make_league(sport=sport), 2024), seed=2)
    play_round_robin(season := make_season(league))
    ranking = rated(season)
    rows, page = download(client, PAGE, method=method), words(client.get(PAGE, {"method": method}))
    start = figure(page, "Starting point of") if method == "power" else 0
    weights, ratings = ([float(row[name]) for row in rows] for name in ("Weight", "Game rating"))
    total = sum(map(float.__mul__, weights, ratings)) + (1 - sum(weights)) * start
    working = [sum(float(row[name]) for name in ("Opponent’s rating", "Counted", "For the site")) for row in rows]
    assert len(rows) == 10
    assert working == pytest.approx(ratings, abs=1e-3)
    assert total == pytest.approx(by_name(ranking, ranking.values(method))["Ash"], abs=0.02)


@pytest.mark.parametrize("method", ["power", "aasm_hca"])
def test_a_week_off_moves_a_rating_only_through_the_opponents(client, league, season, method):
    play_round_robin(season)
    make_team(season, "Newcomer")
    make_game(league, "Newcomer", "Birch", 20, 90, dt.date(2025, 1, 10))
    ranking = rated(season)
    moved = by_name(ranking, ranking.values(method) - ranking.values_week_before(method))["Ash"]
    page = words(client.get(PAGE, {"method": method}))
    assert abs(moved) > 0.05
    assert figure(page, "From its own games") == 0
    assert figure(page, "From what opponents did") == pytest.approx(moved, abs=0.006)


def test_a_rout_counts_as_the_teams_own_doing(client, league, season):
    play_round_robin(season)
    make_game(league, "Birch", "Ash", 30, 100, dt.date(2025, 1, 10))
    rated(season)
    page = words(client.get(PAGE))
    assert figure(page, "From its own games") > abs(figure(page, "From what opponents did"))


def test_elo_shows_each_games_arithmetic_from_the_teams_own_side(client, league, season):
    make_team(season, "Ash", starting_rating=1175)
    make_game(league, "Birch", "Ash", 50, 80)
    rated(season)
    [row] = download(client, PAGE, method="elo")
    # A lead of 175 expects ten shares to one, and a win by 30 is capped at 20.
    parts = [float(row[name]) for name in ("Before", "Opponent’s", "Expected", "Actual", "K", "Change")]
    assert parts == pytest.approx([1175, 1000, 10 / 11, 1, 75, 75 / 11], abs=1e-4)
    page = words(client.get(PAGE, {"method": "elo"}))
    assert "actual = (20 + 20) ÷ (2 × 20) = 1.000" in page
    assert "A starting rating set by the league. 1175.0 1 game +6.8 Elo 1181.8" in page
