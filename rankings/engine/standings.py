"""A season's results and coming games, and the records and standings that they add up to."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from rankings.engine.arrays import Flags, Floats, Ints, ratio
from rankings.engine.games import Matchups
from rankings.engine.ranks import rank
from rankings.engine.sports import Sport
from rankings.engine.table import Table

POINTS_FOR_A_WIN = 3  # where ties are common; a tie earns one
OUTCOMES = (1, -1, 0)  # from the home side, in the order that a record is written: wins, losses, ties


@dataclass(frozen=True)
class Schedule(Matchups):
    """Teams are positions in a table. Unrated opponents take the positions after its last."""

    id: Ints
    day: Ints  # date.toordinal()
    outcome: Floats  # 1 home win, -1 away win, 0 tie, NaN still to play
    margin: Floats  # 0 in a forfeit or a coming game
    in_standings: Flags

    @cached_property
    def to_come(self) -> Flags:
        return np.isnan(self.outcome)

    def within(self, members: Flags) -> Self:
        """The games that count in these teams' standings."""
        return self[self.in_standings & members[self.home] & members[self.away]]

    def forecastable(self, table: Table) -> Self:
        """The coming games between rated teams."""
        return self[self.to_come & (np.maximum(self.home, self.away) < len(table.team_ids))]


def records(games: Schedule, teams: int) -> Floats:
    """A row of wins, losses and ties for each team."""
    return expected_records(games, 1.0 * (games.outcome[:, None] == OUTCOMES), teams)


def expected_records(games: Matchups, chances: Floats, teams: int) -> Floats:
    """Records from a row per game of the chances of `OUTCOMES`."""
    home_win, away_win, tie = chances.T
    sides = ((home_win, away_win), (away_win, home_win), (tie, tie))
    return np.stack([games.sum_by_team(for_home, for_away, teams) for for_home, for_away in sides], axis=-1)


def standing(record: Floats, sport: Sport) -> Floats:
    return standing_of(record[..., 0], record[..., 2], record.sum(axis=-1), sport)


def standing_of(wins: Floats, ties: Floats, games: Floats, sport: Sport) -> Floats:
    """What orders the standings: points where ties are common, else the share of games won, a tie being half a win."""
    return POINTS_FOR_A_WIN * wins + ties if sport.ties_are_common else ratio(wins + ties / 2, games)


def margins(games: Schedule, teams: int) -> Floats:
    return games.sum_by_team(games.margin, -games.margin, teams)


def places(games: Schedule, groups: Floats, sport: Sport) -> Floats:
    """Each team's place in its group, unknown until it has played. Goal difference parts teams level on points."""
    record = records(games, len(groups))
    merit = np.where(record.any(axis=1), standing(record, sport), np.nan)
    if sport.ties_are_common:
        difference = margins(games, len(groups))
        merit = merit * (2 * np.abs(difference).max(initial=0) + 1) + difference
    return rank(merit, groups)


def records_by_opponent(games: Schedule, rows: Ints, columns: Ints) -> Floats:
    """The record of each row against each column, given every team's row and column (-1 for none)."""
    grid = np.zeros((rows.max(initial=-1) + 1, columns.max(initial=-1) + 1, len(OUTCOMES)))
    for us, them, side in ((games.home, games.away, 1), (games.away, games.home, -1)):
        for part, outcome in enumerate(OUTCOMES):
            wanted = (games.outcome == side * outcome) & (rows[us] >= 0) & (columns[them] >= 0)
            np.add.at(grid, (rows[us[wanted]], columns[them[wanted]], part), 1)
    return grid


def records_against_common_opponents(by_opponent: Floats) -> Floats:
    """From some teams' records against every team, each one's record against those that another has also played."""
    by_outcome = np.ascontiguousarray(by_opponent.transpose(2, 0, 1))
    return (by_outcome @ (1.0 * by_outcome.any(axis=0)).T).transpose(1, 2, 0)
