"""A table with a row for each rated team, in the groups that its method can compare."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rankings.engine.arrays import Floats
from rankings.engine.method import Column, Method
from rankings.publishing.listings import Listing
from rankings.publishing.ranking import Ranking, Section
from rankings.web.kit.columns import NamedColumn, NumberColumn, RecordColumn, TeamColumn, TextColumn, rating_number
from rankings.web.kit.selection import Selection
from rankings.web.kit.tables import Table

MAX_NAMED_DIVISIONS = 3  # A group drawn from more than this is no tier, and its heading would be a list.


class Row(NamedTuple):
    place: int
    team: Listing
    url: str
    heading: str
    kind: str  # its section's


class TeamTable(Table):
    def kinds(self) -> set[str]:
        """The kinds of section in the table, which the page explains."""
        return {row.kind for row in self.data}

    def section(self, row: Row) -> str:
        return row.heading


def at(values: Floats) -> Callable[[Row], float]:
    """A column's source, from an array in the ranking's order."""
    plain = values.tolist()
    return lambda row: plain[row.place]


def headings(sections: list[Section]) -> list[str]:
    """Tiers go by their divisions' names where those tell them apart, and other groups by number."""
    names = [", ".join(s.divisions) if len(s.divisions) <= MAX_NAMED_DIVISIONS else "" for s in sections]
    distinct = len(set(names)) == len(names)

    def heading(section: Section, name: str) -> str:
        if section.kind == "tier":
            return name if name and distinct else f"Group {section.number}"
        unlinked = f"Not linked yet: group {section.number}"
        return {"main": "", "unlinked": unlinked, "unplayed": "No counted games yet"}[section.kind]

    return [heading(section, name) for section, name in zip(sections, names, strict=True)]


def team_rows(selection: Selection, ranking: Ranking, method: Method, by: str = "") -> list[Row]:
    chosen = (by or method.key) if selection.method_key else None
    link = selection.team_links(date=selection.date, method=chosen)
    teams, sections = ranking.teams, ranking.sections(method, selection.among, by)
    return [
        Row(place, teams[place], link(teams[place].slug), heading, section.kind)
        for section, heading in zip(sections, headings(sections), strict=True)
        for place in section.places
    ]


def team_columns(rows: list[Row]) -> list[NamedColumn]:
    """Who each team is. What would be the same throughout each section is left to the download."""

    def label(field: str) -> NamedColumn:
        varies = len({(row.heading, getattr(row.team, field)) for row in rows}) > len({row.heading for row in rows})
        return field, TextColumn(field.title(), f"team.{field}", css="muted desktop-only", visible=varies)

    columns = [("team", TeamColumn("Team", "team.name", link="url")), label("conference"), label("division")]
    if any(row.heading for row in rows):
        columns.append(("group", TextColumn("Group", "heading", visible=False)))
    return columns


def record_column(label: str, records: Floats, title: str) -> RecordColumn:
    """From a row of wins, losses and ties for each team."""
    whole = records.astype(int).tolist()
    return RecordColumn(label, lambda row: whole[row.place], ties=bool(records[:, 2].any()), title=title)


def record_label(records: Floats) -> str:
    return "W–L–T" if records[:, 2].any() else "W–L"


def rated_record_column(ranking: Ranking) -> RecordColumn:
    return record_column(record_label(ranking.records), ranking.records, "Record against rated teams")


def number_column(
    declared: Column, values: Floats, ranks: Floats | None = None, label: str = "", **options: Any
) -> NumberColumn:
    """From arrays in the ranking's order."""
    return rating_number(
        label or declared.label,
        at(values),
        declared,
        rank=None if ranks is None else at(ranks),
        initial_sort_descending=declared.higher_is_better,
        **{"title": declared.meaning, **options},
    )
