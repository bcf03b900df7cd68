import numpy as np
import pytest

from rankings.engine.games import Matchups
from rankings.engine.methods import elo_forecast
from rankings.engine.season import Rules
from tests.engine.small_seasons import final_table


@pytest.mark.parametrize(
    ("sport", "score", "extra", "gain"),
    [
        ("basketball", (68, 60), {}, 15),
        ("basketball", (68, 60), {"overtime": True}, 15),
        ("basketball", (120, 60), {}, 37.5),
        ("soccer", (2, 1), {}, 75 / 8),
        ("soccer", (1, 1), {}, 0),
        ("football", (0, 10), {}, -25),
        ("baseball", (9, 1), {}, 25),
        ("softball", (5, 1), {}, 18.75),
        ("volleyball", (3, 1), {}, 18.75),
        ("volleyball", (2, 0), {}, 25),
        ("volleyball", (1, 0), {"best_of": 1}, 12.5),
    ],
)
def test_one_game_between_new_teams(sport, score, extra, gain):
    assert final_table([(0, *score, 1, extra)], sport=sport).teams["elo"] == pytest.approx([1000 + gain, 1000 - gain])


def test_a_split_volleyball_match_counts_as_best_of_three():
    table = final_table([(0, 1, 1, 1)], sport="volleyball", starts=[1175, 1000])
    assert table.teams["elo"][0] == pytest.approx(1175 + 50 * (1 / 2 - 10 / 11))


def test_a_league_can_set_cap_k_and_divisor():
    table = final_table([(0, 65, 60, 1)], starts=[1100, 1000], rules=Rules(elo_cap=10, elo_k=40, elo_divisor=100))
    assert table.teams["elo"][0] == pytest.approx(1100 + 40 * (0.75 - 10 / 11))


def test_untimed_games_of_one_day_are_rated_together():
    assert final_table([(0, 68, 60, 1), (0, 68, 60, 2)]).teams["elo"] == pytest.approx([1030, 985, 985])


@pytest.mark.parametrize("first", [{"minute": 1200, "number": 3}, {"number": 1}], ids=["timed first", "by number"])
def test_games_of_one_day_go_by_time_and_then_number(first):
    table = final_table([(0, 68, 60, 2, {"number": 2}), (0, 68, 60, 1, first)])
    assert table.teams["elo"][1:] == pytest.approx([985, 1000 - 75 * (0.7 - 1 / (1 + 10 ** (-15 / 175)))])


def test_a_new_season_draws_teams_toward_their_new_division():
    last = final_table([], teams=3, starts=[1200, 1000, 800], divisions=["A", "B", "B"])
    divisions, starts = ["A", "A", "B", "A", "C", "A"], [np.nan] * 5 + [950]
    opening = final_table([], last, teams=6, divisions=divisions, starts=starts)
    assert opening.teams["elo"] == pytest.approx([1170, 1030, 800, 1100, 1000, 950])


def test_a_starting_rating_overrides_the_carry_over():
    last = final_table([], teams=2, starts=[1200, 1000])
    assert final_table([], last, teams=2, starts=[900, np.nan]).teams["elo"] == pytest.approx([900, 1030])


@pytest.mark.parametrize(
    ("visitor", "host", "percent"),
    [(1048, 816, 98.4), (1000, 879, 88.5), (831, 759, 75.8), (1031, 978, 68.8), (923, 898, 56.9)],
)
def test_win_probabilities_start_as_the_wisconsin_previews(visitor, host, percent):
    table = final_table([], teams=2, starts=[host, visitor])
    forecast = elo_forecast.predict("elo", table, Matchups(np.array([0]), np.array([1]), np.array([False])))
    assert 100 * (1 - forecast.probability[0]) == pytest.approx(percent, abs=0.1)


def test_the_scale_and_home_term_are_learned_from_results():
    rng = np.random.default_rng(5)
    ratings = rng.normal(1000, 120, 40)
    home, away = rng.integers(20, size=8000) * 2, rng.integers(20, size=8000) * 2 + 1
    won = rng.random(8000) < 1 / (1 + 10 ** (-(ratings[home] - ratings[away] + 25) / 220))
    results = [(home[n], 60 + 5 * won[n], 62, away[n], {"day": 1 + n // 200}) for n in range(8000)]
    figures = final_table(results, starts=ratings.tolist(), rules=Rules(elo_k=1e-9)).figures
    assert (figures["elo_scale"], figures["elo_home"]) == pytest.approx((220, 25), rel=0.15)


def test_offense_less_defense_gives_the_forecast_margin_and_a_believable_total():
    table = final_table([(0, 90, 70, 1, {"day": day, "neutral": True}) for day in range(1, 60)])
    offense, defense, elo = (table.teams[key] for key in ("elo_offense", "elo_defense", "elo"))
    scores = offense[0] - defense[1], offense[1] - defense[0]
    assert scores[0] - scores[1] == pytest.approx(table.figures["elo_points_per_rating"] * (elo[0] - elo[1]))
    assert sum(scores) == pytest.approx(160, abs=1)


def test_wins_only_elo_ignores_the_margin():
    assert final_table([(0, 61, 60, 1)]).teams["wins_elo"] == pytest.approx([1037.5, 962.5])
