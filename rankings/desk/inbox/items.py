"""What the inbox lists, and what every kind of check may read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.urls import reverse

from rankings.desk.access import is_admin
from rankings.desk.navigation import Link
from rankings.models.history import Source
from rankings.models.league import League
from rankings.models.season import Season
from rankings.publishing.listings import Listing, listings
from rankings.scores import wording
from rankings.scores.checks import Line, season_lines
from rankings.scores.write import Author
from rankings.web.kit.numbers import day


class Fix(NamedTuple):
    label: str
    run: Callable[[], object]


@dataclass
class Item:
    title: str
    lines: list[str | Link] = field(default_factory=list)
    fixes: dict[str, Fix] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)


class Finding(NamedTuple):
    """The key holds the versions of what was seen, so neither a fix nor a dismissal outlives a change to it."""

    key: str
    describe: Callable[[], Item]  # called only for those that are shown
    on_dismissal: Callable[[], object] | None = None  # where the thing itself records that it was seen


@dataclass(frozen=True)
class Scope:
    league: League
    season: Season | None
    user: Any

    @cached_property
    def games(self) -> list[Line]:
        return season_lines(self.season) if self.season else []

    @cached_property
    def teams(self) -> dict[int, Listing]:
        return listings(self.season) if self.season else {}

    @cached_property
    def names(self) -> dict[int, str]:
        return self.season.team_names() if self.season else {}

    @property
    def author(self) -> Author:
        return Author(Source.DESK, self.user, "From the inbox")

    def result(self, game: Line) -> str:
        return f"{day(game.date, year=False)}: {wording.result(game, self.names, self.league.sport_rules)}"

    def admin_link(self, label: str, permission: str, name: str, query: str = "") -> list[Link]:
        allowed = is_admin(self.user, permission)
        return [Link(label, reverse(name, args=[self.league.slug]) + query)] if allowed else []


class Kind(NamedTuple):
    key: str
    heading: str
    advice: str
    find: Callable[[Scope], Iterable[Finding]]
    dismissal: str = "Dismiss"
