"""Title odds, from playing the rest of a schedule many times with each team's strength drawn from its uncertainty."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rankings.engine.arrays import Floats, Ints, positions
from rankings.engine.forecast import COLUMNS_READ, draw_results, draw_strengths
from rankings.engine.sports import Sport
from rankings.engine.standings import Schedule, records, standing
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
    games = replace(games, home=positions(games.home, members), away=positions(games.away, members))
    so_far, coming = records(games, len(members)), games[games.to_come]
    coming = coming[np.lexsort((coming.neutral, coming.away, coming.home))]
    beliefs = {key: table.teams[key][members] for key in COLUMNS_READ if key in table.teams}
    field = Table(table.day, table.team_ids[members], beliefs, table.figures)
    cost = len(coming) + RESULTS_PER_TEAM * len(members)
    runs = runs or min(max(RESULTS_PER_PAGE // cost // FEWEST_RUNS, 1) * FEWEST_RUNS, RUNS)
    rng, batch = np.random.default_rng(SEED), max(RESULTS_AT_ONCE // cost, FEWEST_AT_ONCE)
    tally = _Tally(coming, len(members), sport)
    titles = np.zeros(len(members))
    for done in range(0, runs, batch):
        results = draw_results(field, draw_strengths(field, min(batch, runs - done), rng), coming, rng)
        merit = _merit(tally.added_to(so_far, results), sport)
        on_top = merit == merit.max(axis=1, keepdims=True)
        titles += (1 / on_top.sum(axis=1)) @ on_top
    return TitleOdds(_never_falsely_sure(titles / runs, so_far, tally.games, sport), runs)


class _Tally:
    """Adds up drawn results by team."""

    def __init__(self, games: Schedule, teams: int, sport: Sport) -> None:
        cells = np.concatenate([games.home, games.away]), np.tile(np.arange(len(games)), 2)
        signs = np.repeat(np.array([1, -1], np.int16), len(games))
        self.sides = sparse.csr_array((signs, cells), (teams, len(games)))  # 1 for a game's home team, -1 for the other
        self.plays = abs(self.sides)
        self.games = self.plays.sum(axis=1)
        self.has_ties = sport.ties_are_common

    def added_to(self, so_far: Floats, results: np.ndarray) -> Floats:
        """Wins, losses and ties, by run and team. Single precision is exact for such counts, and quicker."""
        by_game = results.T.astype(np.int16, order="C")
        games, lead = self.games[:, None].astype(np.int16), self.sides @ by_game
        decided = self.plays @ np.abs(by_game) if self.has_ties else np.broadcast_to(games, lead.shape)
        drawn = np.array([(decided + lead) // 2, (decided - lead) // 2, games - decided])
        return (drawn + so_far.T[:, :, None].astype(np.float32)).T


def _merit(record: Floats, sport: Sport) -> Floats:
    """A team with no games cannot finish first."""
    return np.fmax(standing(record, sport), -1)


def _never_falsely_sure(chances: Floats, so_far: Floats, games_left: Floats, sport: Sport) -> Floats:
    """Only a team that would fall short even by winning out gets 0, and only one with no rival left gets 1."""
    best, worst = (_merit(so_far + np.outer(games_left, result), sport) for result in ((1, 0, 0), (0, 1, 0)))
    alive = best >= worst.max()
    return chances if alive.sum() == 1 else alive * chances.clip(SLIM_CHANCE, 1 - SLIM_CHANCE)
