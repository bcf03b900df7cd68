"""What the inbox lists, and what every kind of check may read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from django.urls import reverse

from rankings.desk.access import is_admin
from rankings.engine.table import Table
from rankings.models.game import Game
from rankings.models.history import Source
from rankings.models.inbox import Report
from rankings.models.league import League
from rankings.models.season import Season
from rankings.publishing.game_lines import Lines, games_by_team, read_lines, sorted_by
from rankings.publishing.history import table_as_of
from rankings.publishing.listings import Listing, listings
from rankings.scores import wording
from rankings.scores.claims import claims
from rankings.scores.write import Author
from rankings.web.kit.links import Link
from rankings.web.kit.numbers import day

CHECKED = ("version", "date", "number", "status", "home_id", "away_id", "neutral", "home_score", "away_score")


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
    describe: Callable[..., Item]  # called only for those that are shown, with the games or claims of the ids below
    on_dismissal: Callable[[], object] | None = None  # where the thing itself records that it was seen
    game_ids: Sequence[int] = ()
    report_ids: Sequence[int] = ()


@dataclass(frozen=True)
class Scope:
    league: League
    season: Season | None
    user: Any

    @cached_property
    def games(self) -> Lines:
        games = self.season.games.all() if self.season else Game.objects.none()
        return sorted_by(read_lines(games, *CHECKED), "date", "number", "id")

    @cached_property
    def table(self) -> Table | None:
        """The season's latest."""
        return table_as_of(self.season, self.season.end) if self.season else None

    @cached_property
    def game_counts(self) -> Counter[int]:
        return games_by_team(self.games)

    @cached_property
    def teams(self) -> dict[int, Listing]:
        return listings(self.season) if self.season else {}

    @cached_property
    def names(self) -> dict[int, str]:
        return self.season.team_names() if self.season else {}

    @cached_property
    def dismissed(self) -> set[str]:
        return set(self.league.dismissals.values_list("key", flat=True))

    @property
    def author(self) -> Author:
        return Author(Source.DESK, self.user, "From the inbox")

    def result(self, game: Game) -> str:
        return f"{day(game.date, year=False)}: {wording.result(game, self.names, self.league.sport_rules)}"

    def admin_link(self, label: str, permissions: Sequence[str], name: str, query: str = "") -> list[Link]:
        allowed = is_admin(self.user, *permissions)
        return [Link(label, reverse(name, args=[self.league.slug]) + query)] if allowed else []


class Kind(NamedTuple):
    key: str
    heading: str
    advice: str
    find: Callable[[Scope], Iterable[Finding]]
    dismissal: str = "Dismiss"

    def dismissal_key(self, finding: Finding) -> str:
        return f"{self.key}:{finding.key}"

    def findings(self, scope: Scope) -> list[Finding]:
        """Those that nobody has dismissed."""
        return [finding for finding in self.find(scope) if self.dismissal_key(finding) not in scope.dismissed]


def described(*lists: Sequence[Finding]) -> list[list[tuple[str, Item]]]:
    """For each list, its findings' keys and items, but for any whose game or report has gone since it was found."""
    findings = list(chain(*lists))
    games = Game.objects.in_bulk([id for finding in findings for id in finding.game_ids])
    reports = Report.objects.filter(pk__in=[id for finding in findings for id in finding.report_ids])
    said = {claim.report.pk: claim for claim in claims(reports)}

    def items(findings: Sequence[Finding]) -> Iterator[tuple[str, Item]]:
        for finding in findings:
            if all(about := [*map(games.get, finding.game_ids), *map(said.get, finding.report_ids)]):
                yield finding.key, finding.describe(*about)

    return [list(items(each)) for each in lists]
