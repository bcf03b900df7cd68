"""The course of a team's rating and rank through published tables."""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from django.db.models import QuerySet

from rankings.charts.timeline import Line
from rankings.engine.arrays import Floats
from rankings.engine.groups import ranking_groups
from rankings.engine.methods import METHOD_OF_COLUMN
from rankings.engine.table import Table
from rankings.models.snapshot import Snapshot
from rankings.publishing.history import slim_tables
from rankings.publishing.ranking import column_ranks, in_main_group

T = TypeVar("T")


def rating_tables(snapshots: QuerySet[Snapshot], key: str) -> list[Table]:
    """Tables of one rating, and of its uncertainty if it has one."""
    return slim_tables(snapshots, [key, f"{key}_uncertainty"])


def thinned(days: Sequence[T], most: int) -> list[T]:
    """Evenly spaced ones, the first and last among them."""
    step = max(math.ceil((len(days) - 1) / (most - 1)), 1)
    return [*days[:-1:step], *days[-1:]]


def own(table: Table, values: Floats | None, team_id: int) -> float:
    """One team's value in a column of the table, unknown if there is no such team or column."""
    places = np.flatnonzero(table.team_ids == team_id)
    return float(values[places[0]]) if len(places) and values is not None else np.nan


def rating_line(label: str, tables: Sequence[Table], key: str, team_id: int) -> Line:
    """With a band of one standard deviation to each side, where the method gives one. Elo moves only at games."""
    values, doubt = (
        np.array([own(table, table.teams.get(name), team_id) for table in tables])
        for name in (key, f"{key}_uncertainty")
    )
    dates = [table.date for table in tables]
    return Line(label, dates, values, values - doubt, values + doubt, steps=key == "elo")


def telling_ranks(table: Table, key: str) -> Floats:
    """Ranks that mean something away from their table: not first of two linked teams, nor first while all are level."""
    ranks = in_main_group(column_ranks(table, key), table, METHOD_OF_COLUMN[key])
    return ranks if (ranks > 1).any() else table.unknown()


def rank_by_team(table: Table, key: str) -> dict[int, int]:
    ranks = zip(table.team_ids.tolist(), telling_ranks(table, key).tolist(), strict=True)
    return {team_id: int(rank) for team_id, rank in ranks if not math.isnan(rank)}


def field_size(table: Table, key: str, team_id: int) -> int:
    """How many teams this one is ranked among."""
    ranked, groups = ~np.isnan(table.teams[key]), ranking_groups(METHOD_OF_COLUMN[key], table)
    return int((ranked if groups is None else ranked & (groups == own(table, groups, team_id))).sum())
