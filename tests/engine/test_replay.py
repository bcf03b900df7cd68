"""What must hold for any season, and for every method."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.engine.ranks import rank
from rankings.engine.replay import replay, resume
from tests.engine.small_seasons import final_table, season_of

TEAMS = 7
scores = st.integers(0, 60)
extras = st.fixed_dictionaries(
    {"day": st.integers(1, 6), "neutral": st.booleans(), "overtime": st.booleans(), "number": st.integers(1, 2)}
)
pairs = st.lists(st.integers(0, TEAMS - 1), min_size=2, max_size=2, unique=True)
games = st.builds(lambda pair, *rest: (pair[0], rest[0], rest[1], pair[1], rest[2]), pairs, scores, scores, extras)
seasons = st.lists(games, min_size=1, max_size=30)


def assert_same(table, other, order=slice(None)):
    for key in table.teams.keys() - {"group"}:
        assert other.teams[key][order] == pytest.approx(table.teams[key], abs=1e-7, nan_ok=True), key
    assert other.figures == pytest.approx(table.figures, rel=1e-7, abs=1e-7, nan_ok=True)


@given(seasons, st.permutations(range(TEAMS)), st.randoms())
def test_the_order_of_games_and_teams_does_not_matter(results, renamed, random):
    shuffled = [(renamed[home], *score, renamed[away], extra) for home, *score, away, extra in results]
    random.shuffle(shuffled)
    assert_same(final_table(results, teams=TEAMS), final_table(shuffled, teams=TEAMS), renamed)


@given(seasons)
def test_ratings_sum_to_zero_in_each_group_and_elo_keeps_its_points(results):
    table = final_table(results, teams=TEAMS)
    for group in set(table.teams["group"][table.teams["played"] > 0]):
        members = table.teams["group"] == group
        assert [table.teams[key][members].sum() for key in ("aasm_hca", "aasm")] == pytest.approx([0, 0], abs=1e-8)
    assert table.teams["elo"].mean() == pytest.approx(1000)


@given(seasons, st.integers(1, 5))
def test_a_later_game_never_changes_an_earlier_date(results, day):
    earlier = [result for result in results if result[4]["day"] <= day]
    as_of_day = [table for table in replay(season_of(results, teams=TEAMS)) if table.day <= day][-1]
    assert_same(final_table(earlier, teams=TEAMS), as_of_day)


@given(seasons, seasons, st.integers(1, 6))
def test_resuming_before_a_change_equals_a_run_from_scratch(old, new, stale):
    changed = [game for game in old if game[4]["day"] < stale] + [game for game in new if game[4]["day"] >= stale]
    standing = [table for table in replay(season_of(old, teams=TEAMS)) if table.day < stale][-1]
    resumed = [standing, *resume(season_of(changed, teams=TEAMS), standing)]
    assert_same(final_table(changed, teams=TEAMS), resumed[-1])


def test_values_equal_at_six_decimals_share_a_rank():
    values = np.array([9, 5.0000001, 5, 4.99999, np.nan])
    assert rank(values) == pytest.approx([1, 2, 2, 4, np.nan], nan_ok=True)
    assert rank(values, higher_is_better=False) == pytest.approx([4, 2, 2, 1, np.nan], nan_ok=True)
    assert rank(values, np.array([1.0, 1, 0, 0, 0])) == pytest.approx([1, 2, 1, 2, np.nan], nan_ok=True)
