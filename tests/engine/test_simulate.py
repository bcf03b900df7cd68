import itertools
import tracemalloc
from statistics import NormalDist

import numpy as np
import pytest

from rankings.engine.simulate import title_odds
from rankings.engine.sports import SPORTS
from tests.engine.small_tables import HOME, LUCK, schedule_of, table_of

BASKETBALL, SOCCER = SPORTS["basketball"], SPORTS["soccer"]
normal = NormalDist().cdf


def odds(table, games, sport=BASKETBALL, **options):
    return title_odds(table, table.team_ids, games, sport, **options).chances


def enumerated(powers, played, coming, band, points):
    """Every way that the coming games can end, with its chance."""
    titles = np.zeros(len(powers))
    for margins in itertools.product((1, 0, -1), repeat=len(coming)):
        chance, totals = 1.0, np.zeros(len(powers))
        for (home, away), margin in zip(coming, margins, strict=True):
            lead = (powers[home] - powers[away] + HOME) / LUCK
            win, loss = normal(lead - band), normal(-lead - band)
            chance *= {1: win, 0: 1 - win - loss, -1: loss}[margin]
        for home, away, margin in [*played, *((*pair, margin) for pair, margin in zip(coming, margins, strict=True))]:
            totals[home] += points[np.sign(margin)]
            totals[away] += points[-np.sign(margin)]
        titles += chance * (totals == totals.max()) / np.sum(totals == totals.max())
    return titles


@pytest.mark.parametrize(
    ("sport", "band", "points"), [(BASKETBALL, 0.0, {1: 2, 0: 1, -1: 0}), (SOCCER, 0.35, {1: 3, 0: 1, -1: 0})]
)
def test_title_odds_match_every_ending_enumerated(sport, band, points):
    powers, coming = [5, 2, 0, -4], list(itertools.combinations(range(4), 2))
    played = [(1, 0, 2), (2, 0, 0), (3, 0, -1), (2, 1, 1), (3, 1, -3), (3, 2, 1)]
    games = schedule_of(*played, *((*pair, None) for pair in coming))
    found = odds(table_of(powers, tie_band=band), games, sport, runs=100_000)
    assert found == pytest.approx(enumerated(powers, played, coming, band, points), abs=0.006)


def test_teams_that_are_out_of_the_race_still_decide_it():
    # Teams 0 and 2 have lost four games each and have two left.
    powers, coming = [6, 2, -5, 0], [(0, 2), (0, 1), (3, 2), (1, 3)]
    played = [(1, 0, 2), (1, 2, 2), (3, 0, 2), (3, 2, 2)] * 2
    found = odds(table_of(powers), schedule_of(*played, *((*pair, None) for pair in coming)), runs=100_000)
    assert found == pytest.approx(enumerated(powers, played, coming, 0.0, {1: 2, 0: 1, -1: 0}), abs=0.006)
    assert found[[0, 2]].tolist() == [0, 0]


def test_a_team_is_as_strong_in_every_game_of_a_run():
    # Over 201 games luck nearly cancels, so the title goes to whoever is truly better.
    games = schedule_of(*[(0, 1, None)] * 201, neutral=True)
    assert odds(table_of([4, 0], doubt=5), games)[0] == pytest.approx(normal(4 / np.hypot(5, 5)), abs=0.02)
    assert odds(table_of([4, 0]), games)[0] > 0.999


def test_teams_that_finish_level_split_the_title():
    assert odds(table_of([9, 0, 0]), schedule_of((0, 2, 5), (1, 2, 1))).tolist() == [0.5, 0.5, 0]


def test_only_arithmetic_makes_a_title_certain_or_impossible():
    table = table_of([90, -90, 0])
    strong, hopeless, out = odds(table, schedule_of((0, 2, 1), (1, 2, 1), (0, 1, None)))
    assert 0 < hopeless < 0.001
    assert 0.999 < strong < 1
    assert out == 0
    assert odds(table, schedule_of((0, 2, 1), (0, 1, 1), (1, 2, None))).tolist() == [1, 0, 0]


def test_a_team_without_games_cannot_win_the_title():
    assert odds(table_of([0, 0, 50]), schedule_of((0, 1, None)))[2] == 0


def test_odds_do_not_depend_on_ids_or_on_the_order_of_games():
    powers, pairs = np.array([3.0, 1, 0, -2]), list(itertools.permutations(range(4), 2))
    first = odds(table_of(powers, doubt=3), schedule_of(*((*pair, None) for pair in pairs)))
    reversed_games = schedule_of(*((3 - home, 3 - away, None) for home, away in pairs[::-1]))
    second = title_odds(table_of(powers[::-1], doubt=3), np.array([3, 2, 1, 0]), reversed_games, BASKETBALL)
    assert first.tolist() == second.chances.tolist()


def test_memory_does_not_grow_with_the_number_of_runs():
    games = schedule_of(*((*pair, None) for pair in itertools.permutations(range(40), 2)))
    tracemalloc.start()
    odds(table_of(np.zeros(40)), games, runs=10_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(games) * 10_000  # less than one byte a result
