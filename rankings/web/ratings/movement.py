"""How far each team has moved in seven days, where that can fairly be said."""

from typing import NamedTuple

import numpy as np

from rankings.engine.arrays import Flags, Floats
from rankings.engine.groups import ranking_groups
from rankings.engine.method import Method
from rankings.engine.table import Table
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import MovementColumn, NamedColumn
from rankings.web.ratings.team_table import at


class Movement(NamedTuple):
    rating: Floats
    places: Floats


def movement(ranking: Ranking, method: Method, among: Flags | None = None) -> Movement:
    """Unknown for a team whose group was mostly other teams a week ago: first of 3, then 40th of 300, is no fall."""
    key = method.columns[0].key
    before = ranking.values_week_before(key)
    sizes = _group_sizes(ranking.week_before, method), _group_sizes(ranking.table, method)
    same_company = 2 * np.minimum(*sizes) > np.maximum(*sizes)
    change = ranking.values(key) - before
    places = ranking.ranks_week_before(key, among) - ranking.ranks(key, among)
    # Before a first season every team is level, so all share first place.
    had_an_order = len(np.unique(before)) > 1 and not ranking.provisional
    return Movement(
        rating=np.where(same_company | (not method.needs_linked_teams), change, np.nan),
        places=np.where(same_company & had_an_order, places, np.nan),
    )


def movement_columns(ranking: Ranking, method: Method, among: Flags | None) -> list[NamedColumn]:
    main, moved = method.columns[0], movement(ranking, method, among)
    change = MovementColumn("Change", at(moved.rating), digits=main.digits, title="Change in rating over seven days")
    places = MovementColumn("Places", at(moved.places), title="Places gained or lost over seven days")
    return [("change", change)] if ranking.provisional else [("change", change), ("places", places)]


def _group_sizes(table: Table, method: Method) -> Floats:
    groups = ranking_groups(method, table)
    labels = np.zeros(len(table.team_ids)) if groups is None else groups
    _, which, sizes = np.unique(labels, return_inverse=True, return_counts=True, equal_nan=False)
    return sizes[which].astype(float)
