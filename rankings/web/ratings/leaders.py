"""The top of a ranking."""

from typing import NamedTuple

import numpy as np

from rankings.engine.method import Method
from rankings.publishing.listings import Listing
from rankings.publishing.ranking import Ranking
from rankings.web.kit import numbers
from rankings.web.ratings.team_table import headings


class Leader(NamedTuple):
    rank: int
    place: int
    team: Listing
    rating: str


class Leaders(NamedTuple):
    group: str  # the heading of the group that they lead, if the league stands in several
    teams: list[Leader]


def leaders(ranking: Ranking, method: Method, count: int) -> Leaders:
    """Nobody leads while all teams are level, or while they are scattered in small groups that cannot be compared."""
    column, sections = method.columns[0], ranking.sections(method)
    values, ranks = ranking.values(column.key), ranking.ranks(column.key)
    if len(np.unique(values)) < 2 or (sections[0].kind == "tier" and ranking.provisional):
        return Leaders("", [])
    teams = [
        Leader(int(ranks[place]), place, ranking.teams[place], numbers.written(values[place], column))
        for place in sections[0].places[:count]
        if not np.isnan(ranks[place])
    ]
    return Leaders(headings(sections)[0], teams)
