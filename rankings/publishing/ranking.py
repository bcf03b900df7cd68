"""A published table with its teams' names: what pages, exports and the API read."""

import datetime as dt
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from rankings.engine.arrays import Flags, Floats, Ints
from rankings.engine.games import NO_GAMES, Games
from rankings.engine.groups import main_group, ranking_groups, stands_in_tiers
from rankings.engine.method import Method
from rankings.engine.methods import COLUMNS, METHOD_OF_COLUMN, METHODS
from rankings.engine.ranks import rank
from rankings.engine.table import Table
from rankings.engine.weeks import WEEK
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.snapshot import Snapshot
from rankings.publishing.history import rated_games, snapshots_in_force
from rankings.publishing.listings import REMOVED, Listing, listings

RECORD = ("wins", "losses", "ties")
UNPLAYED = -1.0  # in place of a group's label


class Section(NamedTuple):
    """Teams that can be compared, best first, as positions in the ranking."""

    kind: str  # "main", "tier" (one of several equals), "unlinked" (apart from the main one) or "unplayed"
    number: int | None  # the group's number in exports
    divisions: list[str]
    places: list[int]


def column_ranks(table: Table, key: str, among: Flags | None = None) -> Floats:
    """Ranks in a stored column, within the groups that its method can compare."""
    values = table.teams[key] if among is None else np.where(among, table.teams[key], np.nan)
    groups = ranking_groups(METHOD_OF_COLUMN[key], table)
    return rank(values, groups, higher_is_better=COLUMNS[key].higher_is_better)


def in_main_group(ranks: Floats, table: Table, method: Method) -> Floats:
    """First of three teams that have met nobody else is not first in the league, so such ranks become unknown."""
    if not method.needs_linked_teams or stands_in_tiers(table):
        return ranks
    main = main_group(table)
    return table.unknown() if main is None else np.where(table.teams["group"] == main, ranks, np.nan)


@dataclass(frozen=True)
class Ranking:
    """Every array here, and `teams`, is in the order of `table.team_ids`."""

    season: Season
    date: dt.date
    table: Table
    week_before: Table = field(repr=False)  # of the same season and edition, so with the same teams
    known_listings: dict[int, Listing] | None = field(default=None, repr=False)  # saves a query

    @classmethod
    def as_of(
        cls, season: Season, date: dt.date | None = None, listings: dict[int, Listing] | None = None
    ) -> "Ranking | None":
        """As of the season's latest game day unless a date is given. None until the season is first rated."""

        def now_and_week_before(season_id: int, days: list[dt.date]) -> list[dt.date]:
            now = date or days[-1]
            return [now, max(now, dt.date.min + WEEK) - WEEK]

        if not (found := snapshots_in_force([season.pk], now_and_week_before)):
            return None
        now, week_before = found[season.pk]
        return cls(season, date or now.date, now.table(), week_before.table(), listings)

    @classmethod
    def of_table(cls, season: Season, table: Table, listings: dict[int, Listing]) -> "Ranking":
        """One that knows nothing of the week before."""
        return cls(season, table.date, table, table, listings)

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def through(self) -> dt.date | None:
        """The date of the last result that this includes."""
        return self.table.date if self.table.date >= self.season.start else None

    @property
    def provisional(self) -> bool:
        return bool(self.table.figures["provisional"])

    @property
    def opening_method(self) -> Method:
        """The league's choice, or while that is too early to trust, a method with a preseason value."""
        chosen = METHODS[self.league.default_method]
        if self.provisional and not chosen.has_preseason_value:
            return next((method for method in self.league.methods if method.has_preseason_value), chosen)
        return chosen

    @property
    def snapshots(self) -> QuerySet[Snapshot]:
        """The season's published days, through this table's."""
        return self.season.snapshots.filter(date__lte=self.table.date)

    @cached_property
    def games(self) -> Games:
        """As this table saw them, so that its sums hold even while an update is pending."""
        facts = ("id", "day", "home_score", "away_score", "neutral", "overtime")
        if not (stored := rated_games(self.snapshots, "home", "away", *facts)):
            return NO_GAMES
        sides = {side: self.table.places(stored[side].astype(np.int64)) for side in ("home", "away")}
        return Games.in_order(**sides, **{name: stored[name] for name in facts})

    @cached_property
    def listings(self) -> dict[int, Listing]:
        return listings(self.season) if self.known_listings is None else self.known_listings

    @cached_property
    def teams(self) -> list[Listing]:
        return [self.listings.get(id, REMOVED) for id in self.table.team_ids.tolist()]

    @cached_property
    def place_of(self) -> dict[int, int]:
        """From a rated team's id to its position."""
        return {id: place for place, id in enumerate(self.table.team_ids.tolist())}

    def among(self, division: str = "", conference: str = "") -> Flags:
        return np.array([team.is_in(division, conference) for team in self.teams], bool)

    def values(self, key: str) -> Floats:
        """A declared column, or wins, losses, ties or played. Unknown where the sport has no such column."""
        if key in COLUMNS and COLUMNS[key].week_old:
            return self.values_week_before(COLUMNS[key].week_old)
        return self.table.teams.get(key, self.table.unknown())

    def ranks(self, key: str, among: Flags | None = None) -> Floats:
        if COLUMNS[key].week_old:
            return self.ranks_week_before(COLUMNS[key].week_old, among)
        return column_ranks(self.table, key, among) if key in self.table.teams else self.table.unknown()

    def values_week_before(self, key: str) -> Floats:
        return self.week_before.teams[key]

    def ranks_week_before(self, key: str, among: Flags | None = None) -> Floats:
        return column_ranks(self.week_before, key, among)

    @cached_property
    def records(self) -> Floats:
        """A row for each team: its wins, losses and ties against rated teams."""
        return np.column_stack([self.table.teams[key] for key in RECORD])

    def spans_tiers(self, places: Ints | list[int]) -> bool:
        """Whether these teams come from groups that have never met."""
        return stands_in_tiers(self.table) and len(np.unique(self.values("group")[places])) > 1

    def sections(self, method: Method, among: Flags | None = None, by: str = "") -> list[Section]:
        """The teams in the order of the method's table, or of another of its columns."""
        ranks = np.nan_to_num(self.ranks(by or method.columns[0].key), nan=np.inf).tolist()
        shown = range(len(ranks)) if among is None else np.flatnonzero(among).tolist()
        teams = self.teams
        order = sorted(shown, key=lambda place: (ranks[place], teams[place].name.casefold()))
        if (groups := ranking_groups(method, self.table)) is None:
            return [Section("main", 1, [], order)] if order else []
        labels, members = np.nan_to_num(groups, nan=UNPLAYED).tolist(), defaultdict(list)
        for place in order:
            members[labels[place]].append(place)
        return [head._replace(places=members[label]) for label, head in self._groups.items() if members[label]]

    @cached_property
    def _groups(self) -> dict[float, Section]:
        """The linked groups by label: the main one first, then in the admin's division order."""
        members = defaultdict(list)
        for team, label in zip(self.teams, self.table.teams["group"].tolist(), strict=True):
            if not math.isnan(label):
                members[label].append(team)
        main = main_group(self.table)
        divisions = {label: Counter(team.division for team in teams) for label, teams in members.items()}
        place = self.league.division_place

        def order(label: float) -> tuple[object, ...]:
            commonest = min(divisions[label], key=lambda name: (-divisions[label][name], place(name)))
            return label != main, place(commonest), -len(members[label]), min(team.name for team in members[label])

        return {
            label: Section(
                "main" if label == main else "tier" if main is None else "unlinked",
                number,
                sorted(filter(None, divisions[label]), key=place),
                [],
            )
            for number, label in enumerate(sorted(members, key=order), 1)
        } | {UNPLAYED: Section("unplayed", None, [], [])}
