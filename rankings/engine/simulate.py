"""Title odds, from playing the rest of a schedule many times with each team's strength drawn from its uncertainty."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rankings.engine.arrays import Flags, Floats, Ints, positions
from rankings.engine.forecast import COLUMNS_READ, draw_results, draw_strengths
from rankings.engine.sports import Sport
from rankings.engine.standings import Schedule, records, standing_of
from rankings.engine.table import Table

SEED = 1891  # any fixed number: the same ratings and schedule must always give the same odds
RUNS = 10_000  # odds are then within about one percentage point
FEWEST_RUNS = 500
RESULTS_PER_PAGE = 5_000_000  # what can be drawn while a reader waits; a larger race gets fewer runs
RESULTS_AT_ONCE = 1_000_000  # bounds the memory
FEWEST_AT_ONCE = 80  # runs: with fewer, a large league's time would go on stepping from game to game
RESULTS_PER_TEAM = 10  # drawing a team's strength and adding up its record costs about as much as this many results
SLIM_CHANCE = 1e-6  # stands for an ending that no run had, but that the arithmetic does not rule out


class TitleOdds(NamedTuple):
    chances: Floats  # teams that finish level at the top split the title, so these add up to 1
    runs: int


def title_odds(table: Table, members: Ints, games: Schedule, sport: Sport, runs: int | None = None) -> TitleOdds:
    """Each member's chance of finishing first, given the games among them, of which there must be at least one.

    Random numbers go to teams in the order of `members`. Nothing else about ids or the order of games matters.
    """
    in_field = positions(np.arange(len(table.team_ids)), members)
    games = replace(games, home=in_field[games.home], away=in_field[games.away])
    so_far, coming = records(games, len(members)), games[games.to_come]
    coming = coming[np.lexsort((coming.neutral, coming.away, coming.home))]
    beliefs = {key: table.teams[key][members] for key in COLUMNS_READ if key in table.teams}
    field = Table(table.day, table.team_ids[members], beliefs, table.figures)
    cost = len(coming) + RESULTS_PER_TEAM * len(members)
    runs = runs or min(max(RESULTS_PER_PAGE // cost // FEWEST_RUNS, 1) * FEWEST_RUNS, RUNS)
    rng, batch = np.random.default_rng(SEED), max(RESULTS_AT_ONCE // cost, FEWEST_AT_ONCE)
    finish = _Finish(so_far, coming, sport)
    titles = np.zeros(len(members))
    for done in range(0, runs, batch):
        strengths = draw_strengths(field, min(batch, runs - done), rng)
        merit = finish.after(draw_results(field, strengths, coming, rng, only=finish.watched))
        on_top = merit == merit.max(axis=0)
        titles[finish.alive] += on_top @ (1 / on_top.sum(axis=0))
    return TitleOdds(_never_falsely_sure(titles / runs, finish.alive), runs)


class _Finish:
    """Where the coming games leave the teams that can still finish first: a row per team, and a column per run."""

    def __init__(self, so_far: Floats, coming: Schedule, sport: Sport) -> None:
        self.so_far, self.sport = so_far.astype(np.float32), sport  # exact for counts, and half the memory to move
        left = np.bincount(np.concatenate([coming.home, coming.away]), minlength=len(so_far))
        self.games_left = left[:, None].astype(np.int16)
        self.alive = self.merit(wins=self.games_left)[:, 0] >= self.merit(wins=0).max()
        self.so_far, self.games_left = self.so_far[self.alive], self.games_left[self.alive]
        self.watched = self.alive[coming.home] | self.alive[coming.away]
        games = coming[self.watched]
        cells = np.concatenate([games.home, games.away]), np.tile(np.arange(len(games)), 2)
        narrowest = np.min_scalar_type(-1 - self.games_left.max())  # usually a byte, so the results need no copy
        signs = np.repeat(np.array([1, -1], narrowest), len(games))
        self.sides = sparse.csr_array((signs, cells), (len(so_far), len(games)))[self.alive]  # 1 at home, -1 away
        self.plays = abs(self.sides)

    def after(self, results: np.ndarray) -> Floats:
        ties = self.games_left - self.plays @ np.abs(results.T) if self.sport.ties_are_common else 0
        return self.merit((self.games_left - ties + self.sides @ results.T) // 2, ties)

    def merit(self, wins: np.ndarray | int, ties: np.ndarray | int = 0) -> Floats:
        """With these results to come. A team with no games cannot finish first."""
        won, lost, tied = self.so_far.T[:, :, None]
        merit = standing_of(won + wins, tied + ties, won + lost + tied + self.games_left, self.sport)
        return np.fmax(merit, -1, out=merit)


def _never_falsely_sure(chances: Floats, alive: Flags) -> Floats:
    """Only a team that would fall short even by winning out gets 0, and only one with no rival left gets 1."""
    return chances if alive.sum() == 1 else alive * chances.clip(SLIM_CHANCE, 1 - SLIM_CHANCE)
