from dataclasses import replace

import numpy as np
import pytest

from rankings.engine.day import Day
from rankings.engine.forecast import predict
from rankings.engine.games import Games, Matchups
from rankings.engine.methods.resume import RESUME, rpi
from rankings.engine.replay import replay
from rankings.engine.season import Rules, Season, Teams
from rankings.engine.sports import SPORTS
from rankings.engine.table import Table

# Home, away and their scores.
LANGVILLE_MEYER = [
    *((0, 1, 7, 52), (0, 2, 21, 24), (0, 3, 7, 38), (0, 4, 0, 45), (1, 2, 34, 16)),
    *((1, 3, 25, 17), (1, 4, 27, 7), (2, 3, 7, 5), (2, 4, 3, 30), (3, 4, 14, 52)),
]
NCAA = [(0, 1, 78, 72), (0, 2, 82, 68), (3, 0, 71, 72), (1, 0, 93, 68), (2, 3, 81, 72), (3, 1, 52, 68)]


def games_of(rows, **more):
    columns = dict(zip(("home", "away", "home_score", "away_score"), zip(*rows, strict=True), strict=True))
    return Games.in_order(**columns, **{"day": np.arange(len(rows)) + 1} | more)


def season_of(rows, teams, sport="basketball", **more):
    return Season(SPORTS[sport], Teams.numbered(teams), games_of(rows, **more))


def final(season):
    return list(replay(season))[-1]


def test_colley_matches_langville_and_meyers_five_teams():
    assert final(season_of(LANGVILLE_MEYER, 5)).teams["colley"] * 14 == pytest.approx([3, 11, 7, 5, 9])


def test_rpi_matches_the_ncaa_example():
    assert final(season_of(NCAA, 4)).teams["rpi"] == pytest.approx([0.7066, 0.6830, 0.4340, 0.3403], abs=1e-4)


@pytest.mark.parametrize(
    ("rules", "neutral"), [(Rules(rpi_road_win=1, rpi_home_win=1), False), (Rules(), True)], ids=["settings", "neutral"]
)
def test_rpi_can_be_the_plain_winning_share(rules, neutral):
    season = replace(season_of(NCAA, 4, neutral=neutral), rules=replace(rules, rpi_weights=(1, 0, 0)))
    assert rpi(Day(season, 9)) == pytest.approx([3 / 4, 2 / 3, 1 / 2, 0])


def test_a_tie_is_half_a_win_and_a_shoot_out_is_a_whole_one():
    tied = final(season_of([(0, 1, 1, 1)], 2, "soccer", neutral=True)).teams
    shot_out = final(season_of([(0, 1, 1, 1)], 2, "soccer", outcome=1)).teams
    assert [*tied["colley"], *tied["rpi"]] == pytest.approx([0.5] * 4)
    assert shot_out["colley"] == pytest.approx([5 / 8, 3 / 8])


def test_a_forfeit_counts_in_none_and_a_team_with_no_other_game_has_no_value():
    plain = season_of(NCAA, 5)
    with_forfeit = final(replace(plain, forfeits=games_of([(4, 0, 2, 0)], day=7)))
    assert with_forfeit.teams["wins"][4] == 1
    for column in RESUME.columns:
        np.testing.assert_array_equal(with_forfeit.teams[column.key], final(plain).teams[column.key])
        assert np.isnan(with_forfeit.teams[column.key][4])


@pytest.mark.parametrize("sport", ["basketball", "soccer"])
def test_strength_of_record_is_wins_less_the_benchmarks_in_each_game(sport):
    season = season_of([*NCAA, (2, 1, 60, 60)], 4, sport, neutral=[0, 1, 0, 0, 1, 0, 0])
    table, games = final(season), season.games
    added = {"power": np.quantile(table.teams["power"], 0.85)}
    columns = {key: np.append(values, added.get(key, 0)) for key, values in table.teams.items()}
    with_benchmark, benchmark = Table(table.day, np.arange(5), columns, table.figures), np.full(len(games), 4)
    as_host = predict(with_benchmark, Matchups(benchmark, games.away, games.neutral), season.sport)
    as_visitor = predict(with_benchmark, Matchups(games.home, benchmark, games.neutral), season.sport)
    expected = np.zeros(4)
    np.add.at(expected, games.home, (1 + as_host.home_win - as_host.away_win) / 2)
    np.add.at(expected, games.away, (1 + as_visitor.away_win - as_visitor.home_win) / 2)
    assert table.teams["strength_of_record"] == pytest.approx(np.array([3, 2.5, 1.5, 0]) - expected)
