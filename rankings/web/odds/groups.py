"""Conferences side by side, or divisions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.http import HttpRequest

from rankings.engine import standings
from rankings.engine.arrays import Ints
from rankings.engine.groups import stands_in_tiers
from rankings.engine.ranks import rank
from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import NamedColumn, NumberColumn, PlaceColumn, RecordColumn, TeamColumn, TextColumn
from rankings.web.kit.links import Link, with_query
from rankings.web.kit.numbers import number, record
from rankings.web.kit.tables import Table
from rankings.web.odds.columns import as_record

FIELDS = ("conference", "division")
MOST_LEADERS_NAMED = 2


def groupings(ranking: Ranking) -> list[str]:
    """The fields that split this season's teams. A division that only repeats the conference adds nothing."""
    fields = [field for field in FIELDS if len({getattr(team, field) for team in ranking.teams}) > 1]
    return fields[-1:] if all(team.conference == team.division for team in ranking.teams) else fields


def without_filter(request: HttpRequest, **instead: str) -> str:
    return with_query(request, **dict.fromkeys((*FIELDS, "sort", "team")) | instead)


def group_links(request: HttpRequest, field: str, names: list[str]) -> list[Link]:
    """This page for each of these conferences or divisions."""
    return [Link(name, without_filter(request, **{field: name})) for name in names]


class GroupsTable(Table):
    rank = PlaceColumn("#")

    def row_class(self, row: dict[str, Any]) -> str:
        return "highlight" if row.get("current") else ""


@dataclass(frozen=True)
class Groups:
    field: str
    rows: list[dict[str, Any]]
    labels: Ints  # each team's row, or -1
    ranked: bool  # by average Power
    in_tiers: bool

    @classmethod
    def of(cls, request: HttpRequest, ranking: Ranking, race: Race, field: str) -> "Groups":
        of_team = [getattr(team, field) for team in ranking.teams]
        names = sorted(set(filter(None, of_team)), key=ranking.league.division_place)
        row_of = {name: row for row, name in enumerate(names)}
        labels = np.array([row_of.get(name, -1) for name in of_team] + [-1] * (race.team_count - len(of_team)), int)
        placed = np.flatnonzero(labels >= 0)
        sizes = np.bincount(labels[placed])
        powers = np.bincount(labels[placed], ranking.values("power")[placed]) / sizes
        rows = [
            {"name": link.label, "url": link.url, "teams": size, "power": power, "rank": place}
            for link, size, power, place in zip(
                group_links(request, field, names), sizes, powers, rank(powers), strict=True
            )
        ]
        in_tiers = stands_in_tiers(ranking.table)
        return cls(field, rows, labels, ranking.league.shows("power") and not in_tiers, in_tiers)

    def overview(self, ranking: Ranking, race: Race) -> Table:
        """`race` is the whole league's."""
        games, labels = race.schedule, self.labels
        inside = labels[games.home] == labels[games.away]
        outside = race.records(games[~inside & (np.maximum(games.home, games.away) < len(ranking.teams))])
        own = games[inside & games.in_standings]
        places, records = standings.places(own, labels.astype(float), race.sport), race.records(own)
        for label, row in enumerate(self.rows):
            row["record"] = as_record(outside[labels == label].sum(axis=0))
            if leaders := np.flatnonzero((labels == label) & (places == 1)).tolist():
                names = sorted(ranking.teams[place].name for place in leaders)
                row["leader"] = " and ".join(names) if len(names) <= MOST_LEADERS_NAMED else f"{len(names)} teams tied"
                if race.sport.ties_are_common:
                    row["lead"] = f"{number(standings.standing(records[leaders[0]], race.sport), 0)} points"
                elif len(leaders) == 1:
                    row["lead"] = record(*records[leaders[0]])
        outside_column = RecordColumn("Against others", title=f"Its teams' record outside the {self.field}")
        return self._table(outside_column, ("leader", TextColumn("In first place", note="lead", css="nowrap")))

    def against(self, race: Race, name: str) -> Table:
        """With the record of the race's teams against each other group."""
        against = standings.records_by_opponent(
            race.schedule, np.where(race.is_member, 0, -1), np.where(race.is_member, -1, self.labels)
        )[0]
        for label, row in enumerate(self.rows):
            row["current"] = row["name"] == name
            row["record"] = as_record(against[label]) if label < len(against) else None
        return self._table(RecordColumn("Our record", title=f"The record of {name} against that {self.field}"))

    def _table(self, records: RecordColumn, *more: NamedColumn) -> Table:
        power = NumberColumn("Average Power", signed=True, css="key", title="The average of its teams' Power ratings")
        columns = [
            ("name", TeamColumn(self.field.title(), link="url")),
            ("teams", NumberColumn("Teams", digits=0, css="desktop-only")),
            ("power", power),
            ("record", records),
            *more,
        ]
        unknown = [] if self.ranked else ["rank", "power"]
        unknown += [] if any(row["record"] for row in self.rows) else ["record"]
        return GroupsTable(
            self.rows,
            extra_columns=columns,
            exclude=unknown,
            order_by="rank" if self.ranked else None,
            name=f"{self.field}s",
            caption=f"{self.field.title()}s",
            prefix=f"{self.field}-",
        )
