"""Columns that the pages of standings and odds share. Their rows are the ratings pages' `Row`."""

from collections.abc import Iterable
from typing import Any

from rankings.engine.arrays import Floats
from rankings.engine.methods import COLUMNS
from rankings.engine.standings import standing
from rankings.engine.table import Table
from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking, column_ranks
from rankings.web.kit.columns import (
    EXPORT_DIGITS,
    NamedColumn,
    NumberColumn,
    ProbabilityColumn,
    RecordColumn,
    TextColumn,
)
from rankings.web.kit.selection import Selection
from rankings.web.ratings.team_table import Row, at, number_column


class ProjectedRecordColumn(RecordColumn):
    def show(self, value: tuple[float, ...]) -> str:
        return "–".join(f"{part:.1f}" for part in value[: 3 if self.ties or value[2] else 2])

    def export(self, value: Any) -> list[Any]:
        return [round(part, EXPORT_DIGITS) for part in value]


def rows_of(selection: Selection, ranking: Ranking, places: Iterable[int]) -> list[Row]:
    link, teams = selection.team_links(), ranking.teams
    return [Row(place, teams[place], link(teams[place].slug), "", "") for place in places]


def as_record(record: Floats) -> tuple[int, ...] | None:
    return tuple(record.astype(int).tolist()) if record.any() else None


def projection_column(label: str, records: Floats, title: str) -> RecordColumn:
    return ProjectedRecordColumn(label, at(records), title=title)


def finish_column(race: Race) -> TextColumn:
    """Where each team's standings are headed, in what they are ordered by."""
    projected = race.projected(race.games)
    if race.sport.ties_are_common:
        points = at(standing(projected, race.sport))
        return NumberColumn("Projected points", points, title="Points so far, plus those expected in the games left")
    return projection_column("Projected", projected, "The record so far, plus the chances in the games left")


def title_column(label: str, race: Race, **options: Any) -> ProbabilityColumn:
    return ProbabilityColumn(label, at(race.odds.chances), **options)


def power_columns(ranking: Ranking, table: Table) -> list[NamedColumn]:
    """Power in this table, unless the league hides it."""
    column = number_column(COLUMNS["power"], table.teams["power"], column_ranks(table, "power"))
    return [("power", column)] if ranking.league.shows("power") else []
