"""The rankings: a tab for each method, with the columns that it declares."""

from typing import Any, NamedTuple

from django.http import HttpRequest

from rankings.engine.method import Method
from rankings.engine.weeks import DAY, WEEK, sunday_from
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import NamedColumn, PlaceColumn
from rankings.web.kit.labels import meaning
from rankings.web.kit.links import Link, with_query
from rankings.web.kit.selection import Selection
from rankings.web.ratings.frame import ratings_page
from rankings.web.ratings.movement import movement_columns
from rankings.web.ratings.team_table import TeamTable, at, number_column, rated_record_column, team_columns, team_rows

# The figure that holds a method's home advantage, where that is in the same units as its ratings.
HOME_FIGURES = {"aasm_hca": "hca", "power": "power_home"}


class Spread(NamedTuple):
    label: str
    sigma: float


@ratings_page("ratings/rankings.html")
def rankings(request: HttpRequest, selection: Selection, ranking: Ranking, method: Method) -> dict[str, Any]:
    rows = team_rows(selection, ranking, method)
    table = TeamTable(
        rows,
        name="rankings",
        empty_text=selection.why_no_teams,
        caption=f"{method.label} rankings",
        extra_columns=[
            ("rank", PlaceColumn("#", at(ranking.ranks(method.columns[0].key, selection.among)))),
            *team_columns(rows),
            ("record", rated_record_column(ranking)),
            *_rating_columns(selection, ranking, method),
        ],
        order_by=_first_order(selection, method),
    )
    figures = ranking.table.figures
    return {
        "table": table,
        "steps": _steps(request, selection, ranking),
        "has_unrated": len(ranking.listings) > len(ranking.teams),
        "home_advantage": figures.get(HOME_FIGURES.get(method.key, "")),
        "spreads": [
            Spread(column.label, figures[f"{column.key}_sigma"])
            for column in method.columns
            if f"{column.key}_sigma" in figures and not ranking.provisional
        ],
    }


def _rating_columns(selection: Selection, ranking: Ranking, method: Method) -> list[NamedColumn]:
    sport, among = ranking.league.sport_rules, selection.among
    main, *others = method.columns_for(sport)
    columns: list[NamedColumn] = [(main.key, number_column(main, ranking.values(main.key), css="key"))]
    if among is not None:
        overall = PlaceColumn("Overall", at(ranking.ranks(main.key)), title="Rank without the filter")
        columns.append(("overall", overall))
    for column in others:
        ranks = ranking.ranks(column.key, among) if column.ranked else None
        title = meaning(column, sport)
        columns.append((column.key, number_column(column, ranking.values(column.key), ranks, title=title)))
    if ranking.through and not any(column.week_old for column in others):
        columns += movement_columns(ranking, method, among)
    return columns


def _first_order(selection: Selection, method: Method) -> str:
    """`?method=rpi` names a column rather than a tab, and so asks for that column's order."""
    for column in method.columns_for(selection.league.sport_rules)[1:]:
        if column.key == selection.method_key:
            return f"-{column.key}" if column.higher_is_better else column.key
    return "rank"


def _steps(request: HttpRequest, selection: Selection, ranking: Ranking) -> list[Link]:
    """Links to the Sundays on either side, while there are games in that direction."""
    season, steps = ranking.season, []
    if ranking.through:
        earlier = sunday_from(min(ranking.date, sunday_from(season.end)) - WEEK)
        steps.append(Link("‹ Week before", with_query(request, season=season.year, date=earlier)))
    if selection.date and season.snapshots.filter(date__gt=max(ranking.date, season.start - DAY)).exists():
        later = sunday_from(max(ranking.date + DAY, season.start))
        steps.append(Link("Week after ›", with_query(request, season=season.year, date=later)))
        steps.append(Link("Latest", with_query(request, season=season.year, date=None)))
    return steps
