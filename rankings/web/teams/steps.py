"""A team's rating before and after each of its counted games."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from rankings.publishing.history import published_dates, rated_games, slim_tables
from rankings.web.teams.course import own
from rankings.web.teams.profile import Profile


class Step(NamedTuple):
    before: float
    after: float
    change: float


class EloStep(NamedTuple):
    """`after` includes any other game that was rated together with this one."""

    before: float
    after: float
    change: float
    opponent_before: float
    actual: float
    k: float

    @property
    def expected(self) -> float:
        return self.actual - self.change / self.k


def steps(profile: Profile) -> dict[int, Step] | dict[int, EloStep]:
    """By game id. Elo moves game by game, and the other methods once a day."""
    return elo_steps(profile) if profile.column.key == "elo" else _daily_steps(profile)


def elo_steps(profile: Profile) -> dict[int, EloStep]:
    entries = {entry.game.pk: entry for entry in profile.entries if entry.counted}
    games = rated_games(profile.snapshots().filter(date__in={entry.game.date for entry in entries.values()}))
    turns = defaultdict(list)
    for row in np.flatnonzero(np.isin(games.get("id", []), list(entries))):
        game = entries[int(games["id"][row])].game
        turns[game.date, game.time and game.time.replace(second=0, microsecond=0), game.number].append(row)
    found: dict[int, EloStep] = {}
    for rows in turns.values():
        at_home = games["home"][rows] == profile.team.pk
        home, away = games["elo_home_before"][rows], games["elo_away_before"][rows]
        before, change = np.where(at_home, home, away), np.where(at_home, 1, -1) * games["elo_change"][rows]
        actual = np.where(at_home, games["elo_actual"][rows], 1 - games["elo_actual"][rows])
        parts = (before, before + change.sum(), change, np.where(at_home, away, home), actual, games["elo_k"][rows])
        found |= {int(id): EloStep(*step) for id, *step in zip(games["id"][rows], *parts, strict=True)}
    return found


def _daily_steps(profile: Profile) -> dict[int, Step]:
    days, key = published_dates(profile.snapshots()), profile.column.key
    moving = [entry.game for entry in profile.entries if entry.counted]
    eves = {game.date: days[index - 1] for game in moving if (index := bisect_left(days, game.date))}
    tables = slim_tables(profile.snapshots().filter(date__in={*eves, *eves.values()}), [key])
    value = {table.date: own(table, table.teams.get(key), profile.team.pk) for table in tables}
    ends = {date: (value[eve], value[date]) for date, eve in eves.items() if date in value and eve in value}
    by_date = {date: Step(before, after, after - before) for date, (before, after) in ends.items()}
    return {game.pk: by_date[game.date] for game in moving if game.date in by_date}
