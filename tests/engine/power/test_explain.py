import dataclasses

import numpy as np
import pytest

from rankings.engine.power.constants import USUAL
from rankings.engine.power.explain import explain, split_move
from tests.engine.power.made_up import league, tables_of
from tests.engine.small_seasons import season_of

FIXED = {**USUAL, "learned_from": 1000, "team_spread": 1, "half_life": 10}


@pytest.mark.parametrize("easing", [0, 0.2])
def test_game_ratings_and_the_preseason_value_add_up_to_every_rating_on_every_day(easing):
    first, second = league(seasons=2, spread=20.0)
    for table in tables_of(dataclasses.replace(second, constants=FIXED | {"easing": easing}), tables_of(first)[-1]):
        parts = [explain(table, second.games, team) for team in range(20)]
        assert [each.rating for each in parts] == pytest.approx(table.teams["power"], abs=1e-7)
        assert [each.weights.sum() + each.preseason_weight for each in parts] == pytest.approx(np.ones(20))


def test_games_are_seen_from_the_teams_own_side_and_fade_with_age():
    results = [(0, 70, 60, 1), (2, 80, 75, 0, {"day": 11}), (0, 90, 84, 2, {"day": 21, "overtime": True})]
    season = season_of(results, constants=FIXED)
    table = tables_of(season)[-1]
    why = explain(table, season.games, 0)
    assert (why.opponents.tolist(), why.actual.tolist()) == ([1, 2, 2], [10, -5, 0])
    assert why.home_term == pytest.approx(table.figures["power_home"] * np.array([1, -1, 1]))
    assert [why.preseason_weight, *why.weights] == pytest.approx([1 / 8, 1 / 8, 2 / 8, 4 / 8])


def test_a_move_is_split_between_own_games_and_what_opponents_did():
    results = [(0, 70, 60, 1), (1, 100, 50, 2, {"day": 2}), (0, 40, 90, 3, {"day": 3})]
    season = season_of(results, constants=FIXED)
    _, first, second, third = tables_of(season)
    idle, beaten = split_move(first, second, season.games, 0), split_move(second, third, season.games, 0)
    assert idle.own_games == 0
    assert idle.opponents > 1
    assert beaten.own_games < -5
    assert sum(beaten) == pytest.approx(third.teams["power"][0] - second.teams["power"][0])
