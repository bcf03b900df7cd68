"""Games between rated teams, as arrays. Teams are positions in the season's list of teams."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np

from rankings.engine.arrays import Flags, Floats, Ints

NO_TIME = 24 * 60  # after every real start time


@dataclass(frozen=True)
class Matchups:
    home: Ints
    away: Ints
    neutral: Flags

    def __len__(self) -> int:
        return len(self.home)

    def __getitem__(self, which: slice | Flags | Ints) -> Self:
        return type(self)(**{field.name: getattr(self, field.name)[which] for field in fields(self)})

    @cached_property
    def hosted(self) -> Floats:
        """1 where the home team really is at home, else 0."""
        return (~self.neutral).astype(np.float64)

    def gap(self, values: Floats) -> Floats:
        return values[self.home] - values[self.away]

    def sum_by_team(self, for_home: Floats, for_away: Floats, teams: int) -> Floats:
        sums = np.bincount(self.home, for_home, teams) + np.bincount(self.away, for_away, teams)
        return sums.astype(np.float64, copy=False)


@dataclass(frozen=True)
class Games(Matchups):
    id: Ints
    day: Ints  # date.toordinal()
    minute: Ints  # start time after midnight, or NO_TIME
    number: Ints
    home_score: Floats
    away_score: Floats
    outcome: Floats  # 1 home win, -1 away win, 0 tie; shoot-outs and forfeits decide it too
    overtime: Flags
    best_of: Ints  # 0 when not entered
    postseason: Flags

    @classmethod
    def in_order(cls, *, home: Any, away: Any, home_score: Any, away_score: Any, **given: Any) -> Self:
        """Games in the order of play. Columns left out take their plainest value."""
        count = len(home)
        scores = {"home_score": np.asarray(home_score, float), "away_score": np.asarray(away_score, float)}
        plain: dict[str, Any] = {
            "id": np.arange(count),
            "day": 1,
            "minute": NO_TIME,
            "number": 1,
            "outcome": np.sign(scores["home_score"] - scores["away_score"]),
            "neutral": False,
            "overtime": False,
            "best_of": 0,
            "postseason": False,
        }
        columns = {
            name: np.broadcast_to(value, count).astype(np.asarray(plain[name]).dtype)
            for name, value in (plain | given).items()
        }
        games = cls(home=np.asarray(home, np.int64), away=np.asarray(away, np.int64), **scores, **columns)
        return games[np.lexsort((games.away, games.home, games.number, games.minute, games.day))]

    @cached_property
    def margin(self) -> Floats:
        return self.home_score - self.away_score

    @cached_property
    def regulation_margin(self) -> Floats:
        """The margin, but 0 for a game that went to overtime."""
        return np.where(self.overtime, 0.0, self.margin)

    def through(self, day: int) -> Self:
        return self[: int(self.day.searchsorted(day, "right"))]

    def on(self, day: int) -> Self:
        return self[int(self.day.searchsorted(day)) : int(self.day.searchsorted(day, "right"))]


NO_GAMES = Games.in_order(home=[], away=[], home_score=[], away_score=[])
