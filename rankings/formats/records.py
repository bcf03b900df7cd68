"""What a file turns into."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar

from rankings.formats.seasons import Span

Record = TypeVar("Record")
OTHER_SIDE = {"home": "away", "away": "home", "": ""}


def with_sides_swapped(facts: Mapping[str, Any]) -> dict[str, Any]:
    """The same result, told with the other team at home."""
    swapped = dict(facts)
    if "home_score" in facts:
        swapped["home_score"], swapped["away_score"] = facts["away_score"], facts["home_score"]
    return swapped | {name: OTHER_SIDE[facts[name]] for name in ("forfeited_by", "shootout_winner") if facts.get(name)}


@dataclass(slots=True)
class GameRecord:
    where: str
    date: dt.date
    home: str
    away: str
    # Only what the file states, under the Games CSV's column names.
    facts: dict[str, Any]
    season: int | None = None
    number: int | None = None
    # False where the file lists two teams without saying which was the host.
    host_known: bool = True
    # In a team's log, the side ("home" or "away") whose row this is.
    logged_by: str = ""

    @property
    def pair(self) -> tuple[str, str]:
        return (self.home, self.away) if self.home < self.away else (self.away, self.home)

    @property
    def score(self) -> tuple[int, int] | None:
        """The two scores in the order of `pair`, whichever team is listed first."""
        if self.facts.get("home_score") is None:
            return None
        scores = self.facts["home_score"], self.facts["away_score"]
        return scores if self.home < self.away else (scores[1], scores[0])

    def with_home(self, team: str) -> "GameRecord":
        """The same game with this team listed as the home side."""
        if team == self.home:
            return self
        facts = with_sides_swapped(self.facts)
        return replace(self, home=self.away, away=self.home, facts=facts, logged_by=OTHER_SIDE[self.logged_by])


@dataclass(slots=True)
class TeamRecord:
    where: str
    name: str
    season: int | None
    # Only what the file states, under the Teams CSV's column names.
    facts: dict[str, Any]


class Skip(NamedTuple):
    where: str
    reason: str
    text: str = ""


@dataclass
class Reading(Generic[Record]):
    records: list[Record] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Rows that could not be read, kept so that they can be listed with those that the league's rules refuse.
    problems: list[str] = field(default_factory=list)

    def extend(self, other: "Reading[Record]") -> None:
        self.records += other.records
        self.skipped += other.skipped
        self.warnings += other.warnings
        self.problems += other.problems


@dataclass(frozen=True)
class Hints:
    """What a file may leave unsaid: a person's choices, and what the league already knows."""

    columns: Mapping[str, str] = field(default_factory=dict)
    date_order: str = ""
    season: int | None = None
    team: str = ""
    remembered_columns: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    seasons: Mapping[int, Span] = field(default_factory=dict)
    winter_sport: bool = False
    innings: int = 0  # in a game of the usual length, where the sport has them
    zone: dt.tzinfo = dt.UTC
    is_team: Callable[[str], bool] = lambda name: False
