import dataclasses

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.engine.games import NO_GAMES
from rankings.engine.methods.power import POWER
from rankings.engine.power.constants import USUAL
from rankings.engine.replay import resume
from rankings.engine.season import Teams
from rankings.engine.sports import SPORTS
from tests.engine.power.made_up import league, per_game, rated, tables_of
from tests.engine.small_seasons import season_of

FIXED = {**USUAL, "learned_from": 10_000, "team_spread": 1}
NEUTRAL = {"neutral": True}
FORECASTS = ("margin", "probability", "spread", "tie", "home_score", "away_score")


def test_one_game_is_weighed_against_the_preseason_value():
    # The game rating is 12 - r and the preseason value 0, at equal weights: r = (12 - r) / 2.
    opening, final = tables_of(season_of([(0, 72, 60, 1, NEUTRAL)], teams=3, constants=FIXED))
    assert opening.teams["power"].tolist() == [0, 0, 0]
    assert final.teams["power"] == pytest.approx([4, -4, 0])
    assert final.teams["power_uncertainty"][0] < final.teams["power_uncertainty"][2]


def test_overtime_counts_as_level():
    final = tables_of(season_of([(0, 90, 80, 1, NEUTRAL | {"overtime": True})]))[-1]
    assert final.teams["power"] == pytest.approx([0, 0])


def test_a_team_that_has_not_played_moves_with_its_division():
    results = [(0, 90, 50, 3, NEUTRAL), (1, 85, 50, 4, NEUTRAL)]
    ratings = tables_of(season_of(results, teams=6, divisions=[*"AAABBB"]))[-1].teams["power"]
    assert ratings[1] > ratings[2] > 1 > -1 > ratings[5] > ratings[4]


def test_offense_less_defense_is_the_rating_gap():
    teams = tables_of(league()[0])[-1].teams
    scores = teams["power_offense"][:, None] - teams["power_defense"]
    assert scores - scores.T == pytest.approx(teams["power"][:, None] - teams["power"])


def test_volleyball_has_no_offense_and_never_expects_more_than_a_sweep():
    tables = tables_of(season_of([(0, 3, 0, 1, {"day": day}) for day in range(1, 41)], sport="volleyball"))
    assert "power_offense" not in tables[-1].teams
    assert 2.5 < per_game(tables, "power_margin").max() < 3


@pytest.mark.parametrize(("changed", "day"), [(0, 13), (0, 22), (1, 366), (1, 378), (2, 746)])
def test_changing_later_results_changes_no_earlier_forecast(changed, day):
    seasons = league(seasons=3)

    def upset(season):
        games, late = season.games, season.games.day >= day
        games = dataclasses.replace(games, away_score=games.away_score + 40 * late, overtime=late & (games.id % 5 == 0))
        return dataclasses.replace(season, games=games[~late | (games.day == day) | (games.id % 3 > 0)])

    before, after = (rated(each[: changed + 1])[changed] for each in (seasons, [*map(upset, seasons)]))
    known = np.sum(per_game(before, "day") <= day)
    for part in FORECASTS:
        assert per_game(after, f"power_{part}")[:known].tolist() == per_game(before, f"power_{part}")[:known].tolist()
    assert after[-1].figures["power_sharpness"] != before[-1].figures["power_sharpness"]


def test_resuming_a_first_season_from_any_day_equals_a_run_from_scratch():
    (season,) = league()
    tables = tables_of(season)
    for table in tables[:-1:2]:
        *_, final = resume(season, table, [POWER])
        assert final.figures == tables[-1].figures
        assert final.teams["power"].tolist() == tables[-1].teams["power"].tolist()


def test_forecasts_come_near_the_luck_that_no_one_can_foresee_and_mean_what_they_say():
    tables = [table for season in rated(league(seasons=3, teams=100, rounds=24, luck=11.0))[1:] for table in season]
    actual = per_game(tables, "home_score") - per_game(tables, "away_score")
    errors, chance = actual - per_game(tables, "power_margin"), per_game(tables, "power_probability")
    assert 11 < errors.std() < 12.3
    assert (errors / per_game(tables, "power_spread")).std() == pytest.approx(1, abs=0.05)
    assert np.mean((chance > 0.5) == (actual > 0)) == pytest.approx(np.maximum(chance, 1 - chance).mean(), abs=0.02)
    assert tables[-1].figures["power_home"] == pytest.approx(3, abs=0.7)


def test_a_host_that_keeps_beating_its_forecasts_earns_a_home_term_of_its_own():
    (season,) = league(teams=8, rounds=60)
    games = dataclasses.replace(season.games, home_score=season.games.home_score + 30 * (season.games.home == 5))
    extra = tables_of(dataclasses.replace(season, games=games))[-1].teams["power_host_extra"]
    assert extra.argmax() == 5
    assert 0.5 < extra[5] < 3


def test_seasons_without_games_or_teams_do_not_stop_the_next():
    first, second = league(seasons=2)
    idle = dataclasses.replace(first, games=NO_GAMES)
    empty = dataclasses.replace(idle, teams=Teams.numbered(0))
    for earlier in ([empty], [idle], [first, idle], [first, empty]):
        assert np.isfinite(per_game(rated([*earlier, second])[-1], "power_probability")).all()


pairs = st.lists(st.integers(0, 4), min_size=2, max_size=2, unique=True)
scores = st.sampled_from([0, 1, 3, 60, 999])
wild_games = st.builds(
    lambda pair, *rest: (pair[0], *rest[:2], pair[1], {"day": rest[2]}),
    pairs,
    scores,
    scores,
    st.sampled_from([1, 2, 3, 4, 3000]),
)


@given(st.lists(wild_games, min_size=1, max_size=45), st.sampled_from(list(SPORTS)))
def test_any_scores_at_all_give_finite_forecasts(results, sport):
    tables = tables_of(season_of(results, sport, teams=5))
    chances = per_game(tables, "power_probability")
    assert ((chances > 0) & (chances < 1)).all()
    assert np.isfinite(tables[-1].teams["power"] + tables[-1].teams["power_uncertainty"]).all()
