"""Which teams a table may compare, when games have not linked them all."""

import numpy as np

from rankings.engine.arrays import Floats
from rankings.engine.method import Method
from rankings.engine.table import Table


def main_group(table: Table) -> float | None:
    """The group that holds most of the teams that have played, if one does."""
    groups = table.teams["group"]
    labels, sizes = np.unique(groups[~np.isnan(groups)], return_counts=True)
    return float(labels[sizes.argmax()]) if 2 * sizes.max(initial=0) > sizes.sum() else None


def stands_in_tiers(table: Table) -> bool:
    """Whether the league is still in separate, equal groups after its table has settled."""
    return not table.figures["provisional"] and main_group(table) is None


def ranking_groups(method: Method, table: Table) -> Floats | None:
    """The groups that this method ranks within, or None if it ranks everyone together."""
    return table.teams["group"] if method.needs_linked_teams or stands_in_tiers(table) else None
