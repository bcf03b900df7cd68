"""Everything that a season's ratings are a function of, apart from the season before."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from rankings.engine.arrays import Floats, Ints, codes
from rankings.engine.games import NO_GAMES, Games
from rankings.engine.sports import Sport


@dataclass(frozen=True)
class Rules:
    """A league's settings for the published methods. An unset cap or K is the sport's own."""

    elo_cap: int | None = None
    elo_k: float | None = None
    elo_divisor: float = 175.0
    elo_carry_over: float = 0.7
    rpi_weights: tuple[float, float, float] = (0.25, 0.5, 0.25)
    rpi_road_win: float = 1.4  # also a home loss
    rpi_home_win: float = 0.6  # also a road loss


@dataclass(frozen=True)
class Teams:
    """A season's rated teams. Ids hold across seasons; a missing division or conference is ""."""

    ids: Ints
    divisions: np.ndarray
    conferences: np.ndarray
    starting_ratings: Floats

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def division_codes(self) -> Ints:
        return codes(self.divisions)

    @cached_property
    def conference_codes(self) -> Ints:
        return codes(self.conferences)

    @classmethod
    def numbered(cls, count: int) -> "Teams":
        """Teams 0, 1, 2... with nothing known about them."""
        return cls(np.arange(count), np.full(count, ""), np.full(count, ""), np.full(count, np.nan))


@dataclass(frozen=True)
class Season:
    sport: Sport
    teams: Teams
    games: Games  # the counted games
    forfeits: Games = NO_GAMES  # for the records alone
    start: int = 1  # the first day, as date.toordinal()
    rules: Rules = Rules()
    constants: Mapping[str, float] = field(default_factory=dict)  # Power's, learned from earlier seasons

    @property
    def days(self) -> list[int]:
        """The days on which something happened."""
        return np.union1d(self.games.day, self.forfeits.day).tolist()
