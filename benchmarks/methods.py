"""One season of ncaa-men by each published method, beside a library that must give the same ratings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from elote import EloCompetitor
from rankit.Ranker import ColleyRanker, MasseyRanker
from rankit.Table import Table

from benchmarks.figures import Figure, best_cpu_times, faster
from benchmarks.loading import load
from benchmarks.samples import real
from rankings.engine.arrays import Floats
from rankings.engine.day import Day
from rankings.engine.games import Games
from rankings.engine.methods import adjusted_margin, elo, resume
from rankings.engine.season import Season
from rankings.publishing.inputs import load_season


def measure() -> Iterator[Figure]:
    season = load_season(load(real("ncaa-men")).seasons.last())
    yield from _adjusted_margin(season)
    yield _colley(season)
    yield _elo(season)


def _last_day(season: Season) -> Day:
    """A new one has nothing worked out yet, so a fit pays for its own matrix."""
    return Day(season, int(season.games.day[-1]))


def _rankit_table(season: Season, margins: Floats) -> Table:
    games = season.games
    return Table(pd.DataFrame({"host": games.home, "visit": games.away, "hscore": margins, "vscore": 0.0}))


def _by_team(ranked: pd.DataFrame) -> Floats:
    return ranked.sort_values("name")["rating"].to_numpy()


def _adjusted_margin(season: Season) -> Iterator[Figure]:
    """rankit has no home term, so it is checked against the AASM that our fit also gives."""
    make_table = partial(_rankit_table, season, season.games.regulation_margin)
    table, peer = make_table(), "rankit's `MasseyRanker`"
    ours, theirs = lambda: adjusted_margin.fit(_last_day(season)), lambda: MasseyRanker().rank(table)
    np.testing.assert_allclose(ours().without_home, _by_team(theirs()), atol=0.01)
    our_time, ranking, preparing = best_cpu_times(ours, theirs, make_table)
    yield faster("One AASM+HCA fit, from arrays of games", our_time, peer, preparing + ranking, 20)
    yield faster("The same, with rankit's `Table` made before the clock starts", our_time, peer, ranking, 20)


def _colley(season: Season) -> Figure:
    table = _rankit_table(season, season.games.outcome)
    ours, theirs = lambda: resume.colley(_last_day(season)), lambda: ColleyRanker().rank(table)
    np.testing.assert_allclose(ours(), _by_team(theirs()), atol=1e-9)
    our_time, their_time = best_cpu_times(ours, theirs)
    return faster("One Colley fit", our_time, "rankit's `ColleyRanker`", their_time, 100)


def _elo(season: Season) -> Figure:
    """elote knows only wins. Capped margins are another array of shares, at the same cost."""
    games, sport, rules = season.games, season.sport, season.rules
    won = games.outcome > 0
    pairs = np.where(won, (games.home, games.away), (games.away, games.home)).T.tolist()
    EloCompetitor.configure_class(base_rating=rules.elo_divisor)

    def ours(games: Games = games) -> Floats:
        opening = np.full(len(season.teams), elo.AVERAGE)
        return elo.play(opening, games, (games.outcome + 1) / 2, elo.game_power(games, sport, rules), rules)[0]

    def theirs() -> list[float]:
        teams = [EloCompetitor(elo.AVERAGE, sport.elo_k) for _ in range(len(season.teams))]
        for winner, loser in pairs:
            teams[winner].beat(teams[loser])
        return [team.rating for team in teams]

    # A team's two games on one untimed day are rated together, which elote cannot do, so the check gives each a turn.
    np.testing.assert_allclose(ours(replace(games, number=np.arange(len(games)))), theirs(), atol=1e-6)
    our_time, their_time = best_cpu_times(ours, theirs)
    return faster("A season of Elo", our_time, "elote", their_time, 5)
