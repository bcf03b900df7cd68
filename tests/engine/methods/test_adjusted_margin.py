from statistics import NormalDist

import numpy as np
import pytest

from rankings.engine.day import Day
from rankings.engine.games import Games
from rankings.engine.methods.adjusted_margin import fit
from rankings.engine.replay import replay
from rankings.engine.season import Season, Teams
from rankings.engine.sports import SPORTS
from tests.engine.small_seasons import final_table, season_of

DUKE, MIAMI, UNC, UVA, VT = range(5)
LANGVILLE_AND_MEYER = [
    (DUKE, 7, 52, MIAMI),
    (DUKE, 21, 24, UNC),
    (DUKE, 7, 38, UVA),
    (DUKE, 0, 45, VT),
    (MIAMI, 34, 16, UNC),
    (MIAMI, 25, 17, UVA),
    (MIAMI, 27, 7, VT),
    (UNC, 7, 5, UVA),
    (UNC, 3, 30, VT),
    (UVA, 14, 52, VT),
]


def test_langville_and_meyers_five_teams():
    table = final_table(LANGVILLE_AND_MEYER, sport="football")
    assert table.teams["aasm"] == pytest.approx([-24.8, 18.2, -8.0, -3.4, 18.0])
    assert (table.teams["asm"][DUKE], table.teams["aps"][DUKE], table.teams["apa"][DUKE]) == (-31, 8.75, 39.75)


def test_the_fit_agrees_with_dense_least_squares():
    rng = np.random.default_rng(3)
    pairs = np.array([rng.choice(12, 2, replace=False) for _ in range(70)])
    scores, neutral = rng.integers(40, 90, (70, 2)), rng.random(70) < 0.3
    results = [
        (*pair[:1], *score, pair[1], {"neutral": site, "day": 1 + game // 7})
        for game, (pair, score, site) in enumerate(zip(pairs, scores, neutral, strict=True))
    ]
    design = np.column_stack((np.eye(12)[pairs[:, 0]] - np.eye(12)[pairs[:, 1]], ~neutral))
    margins = scores[:, 0] - scores[:, 1]
    solution = np.linalg.lstsq(design, margins)[0]
    opponents = [pair[pair != 0][0] for pair in pairs if 0 in pair]

    table = final_table(results)

    assert [*table.teams["aasm_hca"], table.figures["hca"]] == pytest.approx(solution, abs=1e-9)
    assert table.figures["aasm_hca_sigma"] == pytest.approx(np.sqrt(np.mean((margins - design @ solution) ** 2)))
    assert table.teams["sos"][0] == pytest.approx(solution[opponents].mean())


@pytest.mark.parametrize("neutral", [False, True])
def test_a_league_linked_only_by_one_long_chain_is_rated_exactly(neutral):
    """The hardest schedule for the solver: its ratings are thousands of times its margins."""
    count = 3640
    home = np.arange(count - 1)
    games = Games.in_order(
        home=home,
        away=home + 1,
        home_score=70 + 0 * home,
        away_score=50 + 0 * home,
        day=1 + home // 2000,
        neutral=neutral,
    )
    season = Season(SPORTS["basketball"], Teams.numbered(count), games)
    fitted = fit(Day(season, 2), start=fit(Day(season, 1)))
    assert fitted.with_home == pytest.approx(20 * ((count - 1) / 2 - np.arange(count)), abs=1e-6)


def test_days_that_undo_each_other_leave_no_trace_in_the_ratings():
    rng = np.random.default_rng(0)
    for _ in range(300):
        count = rng.integers(2, 9)
        home = rng.integers(0, count, 25)
        away, scores = (home + rng.integers(1, count, 25)) % count, rng.integers(0, 999, 25)
        games = Games.in_order(
            home=[*home, *home, 0],
            away=[*away, *away, 1],
            home_score=[*scores, *0 * scores, 1],
            away_score=[*0 * scores, *scores, 0],
            day=[1] * 25 + [2] * 26,
        )
        season = Season(SPORTS["basketball"], Teams.numbered(count), games)
        design = np.eye(count)[games.home] - np.eye(count)[games.away]
        fitted = fit(Day(season, 2), start=fit(Day(season, 1)))
        assert np.nan_to_num(fitted.without_home) == pytest.approx(np.linalg.lstsq(design, games.margin)[0], abs=1e-9)


def test_overtime_is_no_margin_but_keeps_its_winner_and_score():
    table = final_table([(0, 80, 70, 1, {"overtime": True})])
    assert [table.teams[key][0] for key in ("asm", "aasm_hca", "wins", "aps", "apa")] == [0, 0, 1, 80, 70]


def test_each_group_sums_to_zero_and_an_idle_team_has_no_value():
    table = final_table([(0, 70, 60, 1), (2, 90, 50, 3)], teams=5)
    assert table.teams["aasm_hca"] == pytest.approx([5, -5, 20, -20, np.nan], nan_ok=True)


def test_a_provisional_table_has_no_sigma_and_no_home_term_while_unlinked():
    home_and_away = [(0, 70, 60, 1), (1, 62, 60, 0)]
    linked, unlinked = final_table(home_and_away), final_table([*home_and_away, (2, 50, 40, 3)])
    assert linked.figures["hca"] == pytest.approx(6)
    assert np.isnan([unlinked.figures["hca"], linked.figures["aasm_hca_sigma"]]).all()


@pytest.mark.parametrize("extra", [{"neutral": True}, {}], ids=["all neutral", "one team always hosts"])
def test_the_home_term_is_unknown_when_games_cannot_determine_it(extra):
    table = final_table([(0, 70, 60, 1, extra | {"day": day}) for day in range(1, 6)])
    assert not table.figures["provisional"]
    assert np.isnan(table.figures["hca"])
    assert table.teams["aasm_hca"] == pytest.approx([5, -5])


def test_unlinked_teams_get_no_forecast_from_the_regression():
    table = final_table([(0, 70, 60, 1), (2, 90, 50, 3), (0, 1, 5, 2, {"day": 2})])
    assert np.isnan(table.games["aasm_hca_margin"]).all()
    assert (table.games["asm_margin"][0], table.games["apa_margin"][0]) == (-30, -10)


def test_the_probability_uses_the_errors_of_earlier_forecasts():
    results = [(0, score, 60, 1, {"day": day, "neutral": True}) for day, score in enumerate([70, 100, 65], 1)]
    last = list(replay(season_of(results)))[-1]
    spread = np.sqrt((5 * 13**2 + 30**2) / 6)  # five stand-in errors, then a forecast of 10 for a margin of 40
    assert last.games["aasm_probability"][0] == pytest.approx(NormalDist().cdf(25 / spread))


def test_volleyball_has_no_points_columns():
    table = final_table([(0, 3, 1, 1)], sport="volleyball")
    assert table.teams["asm"][0] == 2
    assert not {"aps", "apa", "elo_offense", "elo_defense"} & table.teams.keys()
