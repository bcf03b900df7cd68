import dataclasses

import numpy as np
import pytest

from rankings.engine.games import NO_GAMES
from rankings.engine.power.constants import USUAL
from rankings.engine.power.preseason import preseason
from rankings.engine.season import Season, Teams
from rankings.engine.sports import SPORTS
from rankings.engine.table import Table

NO_SHARES = {**USUAL, "last_share": 0, "long_run_share": 0, "conference_share": 0, "newcomer_gap": 0}


def opening(ratings, divisions, conferences=None, groups=None, older=None, played=9, **constants):
    """Teams beyond `ratings` are new."""
    known, count = len(ratings), len(divisions)
    columns = {"power": ratings, "power_carried": ratings, "power_long_run": older or ratings}
    columns |= {"played": played, "group": groups or 0}
    figures = {"power_home": 2.5, "power_preseason_home_games": 150, "games": 40}
    last = Table(0, np.arange(known), {key: np.zeros(known) + value for key, value in columns.items()}, figures)
    labels = {"divisions": np.array([*divisions]), "conferences": np.array([*(conferences or [""] * count)])}
    season = Season(SPORTS["basketball"], dataclasses.replace(Teams.numbered(count), **labels), NO_GAMES)
    return preseason(season, last, NO_SHARES | constants)


def test_a_team_keeps_a_share_of_its_lead_over_its_division():
    assert opening([12, 4, -6, -10], "AABB", last_share=0.5).values == pytest.approx([10, 6, -7, -9])


def test_the_long_run_is_half_last_season_and_half_what_came_before():
    assert opening([4, -4], "AA", older=[-12, 12], long_run_share=0.25).values == pytest.approx([-1, 1])


def test_a_team_gains_a_share_of_its_conferences_lead():
    assert opening([9, 1, -3, -7], "AAAA", "EEWW", conference_share=0.4).values == pytest.approx([2, 2, -2, -2])


def test_a_new_team_starts_below_its_conference_and_less_surely():
    start = opening([5, 5, -5, -5], "AAAAA", "EEWWE", last_share=1, newcomer_gap=-0.5, team_spread=1)
    assert start.values[4] - start.values[0] == pytest.approx(-0.5 * 13)
    pulls = start.pulls({"team_spread": 1, "drift": 0.5})
    assert (pulls[4], pulls[0]) == pytest.approx((1, 1 / (0.25 + 0.75 / 10)))


def test_a_promoted_team_does_not_bring_its_lead_over_a_tier_that_never_met_its_new_one():
    start = opening([2, 2, -4, 6, -3, -3], "AABABB", groups=[0, 0, 0, 1, 1, 1], last_share=1, mover_share=-0.5)
    assert start.values[3] - start.values[0] == pytest.approx(-3)
    assert start.values[2] - start.values[4] == pytest.approx(2)


def test_the_home_term_carries_over():
    assert opening([1, -1], "AA").home == 2.5
