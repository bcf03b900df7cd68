"""Where a team stands: its ratings with their ranks."""

import math
from typing import NamedTuple

from rankings.engine.groups import ranking_groups
from rankings.engine.method import Column
from rankings.engine.methods import METHOD_OF_COLUMN
from rankings.publishing.ranking import Ranking
from rankings.web.kit.labels import meaning
from rankings.web.kit.numbers import written
from rankings.web.teams.course import field_size
from rankings.web.teams.profile import Profile


class Standing(NamedTuple):
    rating: str
    uncertainty: float
    rank: int | None  # None while all teams are level
    field: int  # how many teams it is ranked among
    in_group: bool  # which are not all of the league's, as games have not linked them
    division_rank: int | None


def standing(ranking: Ranking, column: Column, team_id: int) -> Standing | None:
    """None for a team that has no such rating."""
    place, key = ranking.place_of.get(team_id), column.key
    if place is None or math.isnan((ranks := ranking.ranks(key))[place]):
        return None
    field, division = field_size(ranking.table, key, team_id), ranking.teams[place].division
    among = ranking.among(division)
    has_order = (ranks > 1).any()
    is_part_of_field = has_order and division and among.sum() != field
    groups = ranking_groups(METHOD_OF_COLUMN[key], ranking.table)
    return Standing(
        rating=written(ranking.values(key)[place], column),
        uncertainty=ranking.values(f"{key}_uncertainty")[place],
        rank=int(ranks[place]) if has_order else None,
        field=field,
        in_group=groups is not None and ranking.table.figures["groups"] > 1,
        division_rank=int(ranking.ranks(key, among)[place]) if is_part_of_field else None,
    )


def other_figures(profile: Profile, ranking: Ranking, place: int) -> list[tuple[str, str, str, float]]:
    """The rest of the team's row in the method's table: each column's label, meaning, value and rank."""
    sport, values, ranks = ranking.league.sport_rules, ranking.values, ranking.ranks
    return [
        (column.label, meaning(column, sport), written(values(column.key)[place], column), ranks(column.key)[place])
        for column in profile.selection.method.columns_for(sport)
        if column.ranked and column != profile.column
    ]
