"""The top of a ranking."""

from typing import NamedTuple

import numpy as np

from rankings.engine.groups import stands_in_tiers
from rankings.engine.method import Column, Method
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


NO_LEADERS = Leaders("", [])


def deciding_teams(ranking: Ranking, method: Method, count: int) -> list[int]:
    """The ids of the teams whose listings `leaders` needs. A tier goes by the divisions of all its teams."""
    ids, column = ranking.table.team_ids, method.columns[0]
    if _all_level(ranking, column):
        return []
    return (ids if stands_in_tiers(ranking.table) else ids[ranking.ranks(column.key) <= count]).tolist()


def leaders(ranking: Ranking, method: Method, count: int) -> Leaders:
    """Nobody leads while all teams are level, or while they are scattered in small groups that cannot be compared."""
    column = method.columns[0]
    if _all_level(ranking, column):
        return NO_LEADERS
    values, ranks = ranking.values(column.key), ranking.ranks(column.key)
    sections = ranking.sections(method, among=np.isnan(ranks) | (ranks <= count))
    if sections[0].kind == "tier" and ranking.provisional:
        return NO_LEADERS
    teams = [
        Leader(int(ranks[place]), place, ranking.teams[place], numbers.written(values[place], column))
        for place in sections[0].places[:count]
        if not np.isnan(ranks[place])
    ]
    return Leaders(headings(sections)[0], teams)


def _all_level(ranking: Ranking, column: Column) -> bool:
    return len(np.unique(ranking.values(column.key))) < 2
