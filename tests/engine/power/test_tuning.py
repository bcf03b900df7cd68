import dataclasses

import numpy as np
import pytest

from rankings.engine.games import NO_GAMES
from rankings.engine.power.constants import ALL, USUAL, describe, in_use
from rankings.engine.power.tuning import MOST_GAMES_TO_SEARCH, MOST_SEASONS, tune
from rankings.engine.season import Teams
from tests.engine.power.made_up import league, tables_of


def test_there_is_nothing_to_learn_from_no_seasons_or_a_handful_of_games():
    (season,) = league()
    assert tune([]) == {}
    assert tune([dataclasses.replace(season, games=NO_GAMES)]) == {}
    assert tune([dataclasses.replace(season, games=season.games[:12])]) == {}


@pytest.mark.parametrize("spread", [4.0, 16.0])
def test_the_spread_of_teams_is_found(spread):
    constants = tune(league(teams=120, rounds=16, spread=spread, luck=10.0))
    assert constants["team_spread"] == pytest.approx(spread / 10, rel=0.3)


@pytest.mark.parametrize("kept", [0.1, 0.95])
def test_the_share_that_outlasts_a_summer_is_found(kept):
    constants = tune(league(seasons=3, teams=100, rounds=16, kept=kept))
    assert constants["last_share"] + constants["long_run_share"] == pytest.approx(kept, abs=0.17)


def test_easing_is_found_only_where_lopsided_games_are_held_down():
    free, held = (tune(league(teams=100, rounds=16, spread=20.0, ceiling=ceiling)) for ceiling in (None, 35.0))
    assert free["easing"] < 0.02
    assert held["easing"] > 0.06


@pytest.mark.parametrize("seed", range(4))
def test_one_short_season_leaves_the_constants_near_their_usual_values(seed):
    constants = tune(league(teams=8, rounds=8, seed=seed))
    assert 0.35 < constants["team_spread"] < 1.6
    assert 20 <= constants["half_life"] < 60
    assert constants["last_share"] == USUAL["last_share"]


def test_the_order_and_ids_of_teams_do_not_matter():
    seasons, order = league(seasons=3), np.random.default_rng(1).permutation(20)

    def shuffled(season):
        teams, games, place = season.teams, season.games, np.argsort(order)
        roster = Teams(900 - teams.ids[order], teams.divisions[order], teams.conferences[order], teams.starting_ratings)
        games = dataclasses.replace(games, home=place[games.home], away=place[games.away])
        return dataclasses.replace(season, teams=roster, games=games[np.lexsort((games.home, games.day))])

    assert tune([shuffled(season) for season in seasons]) == tune(seasons)


def test_seasons_long_past_are_not_read():
    seasons = league(seasons=MOST_SEASONS + 2, teams=8, rounds=6)
    assert tune(seasons) == tune(seasons[2:])


def test_a_league_of_nothing_but_ties_gets_constants_within_their_limits():
    seasons = [
        dataclasses.replace(season, games=dataclasses.replace(season.games, home_score=season.games.away_score))
        for season in league(seasons=2)
    ]
    constants = tune(seasons)
    assert all(constant.least <= constants[constant.key] <= constant.most for constant in ALL)


@pytest.mark.parametrize("spread", [4.0, 16.0])
def test_a_first_season_learns_from_its_own_games(spread):
    opening, *_, final = tables_of(league(teams=60, rounds=16, spread=spread, luck=10.0)[0])
    assert in_use(opening) == USUAL
    assert in_use(final)["team_spread"] == pytest.approx(spread / 10, rel=0.35)


def test_a_vast_first_season_stops_searching_but_lets_its_half_life_follow_its_length():
    (season,) = league(teams=2000, rounds=30, spread=16.0, luck=10.0)
    constants = in_use(tables_of(season)[-1])
    assert constants["learned_from"] <= MOST_GAMES_TO_SEARCH < len(season.games) / 1.5
    assert constants["team_spread"] == pytest.approx(1.6, rel=0.35)
    assert constants["half_life"] >= np.ptp(season.games.day)


def test_a_tuned_season_keeps_its_constants_and_shows_them():
    *earlier, season = league(seasons=3)
    constants = tune(earlier)
    final = tables_of(dataclasses.replace(season, constants=constants))[-1]
    assert in_use(final) == constants
    shown = {row.label: row.value for row in describe(final)}
    assert (shown["Half-life, in days"], shown["Games learned from"]) == (constants["half_life"], 200)
