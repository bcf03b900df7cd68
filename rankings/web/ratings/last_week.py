"""Last week: every team against seven days before, and the games behind the biggest moves."""

from collections import defaultdict
from typing import Any

import numpy as np
from django.http import HttpRequest

from rankings.engine.method import Method
from rankings.engine.weeks import WEEK
from rankings.publishing.listings import REMOVED
from rankings.publishing.ranking import RECORD, Ranking
from rankings.web.kit import numbers
from rankings.web.kit.columns import PlaceColumn
from rankings.web.kit.links import quick_url
from rankings.web.kit.selection import Selection
from rankings.web.ratings.frame import ratings_page
from rankings.web.ratings.movement import movement, movement_columns
from rankings.web.ratings.team_table import (
    Row,
    TeamTable,
    at,
    number_column,
    record_column,
    record_label,
    team_columns,
    team_rows,
)
from rankings.web.teams.schedule import TeamGame

MOVERS = 5


@ratings_page("ratings/last_week.html")
def last_week(request: HttpRequest, selection: Selection, ranking: Ranking, method: Method) -> dict[str, Any]:
    rows = team_rows(selection, ranking, method)
    return {
        "since": ranking.date - WEEK,
        "table": _table(selection, ranking, method, rows),
        "movers": {} if ranking.provisional else _movers(selection, ranking, method, rows),
    }


def _table(selection: Selection, ranking: Ranking, method: Method, rows: list[Row]) -> TeamTable:
    main, among = method.columns[0], selection.among
    before = ranking.values_week_before(main.key), ranking.ranks_week_before(main.key, among)
    results = ranking.records - np.column_stack([ranking.values_week_before(key) for key in RECORD])
    week = f"Week’s {record_label(results)}"
    columns = [
        ("rank", PlaceColumn("#", at(ranking.ranks(main.key, among)))),
        *team_columns(rows),
        ("now", number_column(main, ranking.values(main.key), label="Now", css="key")),
        *movement_columns(ranking, method, among),
        ("before", number_column(main, *before, "Week before", title="Rating and rank seven days earlier")),
        ("record", record_column(week, results, "Record against rated teams in these seven days")),
    ]
    return TeamTable(
        rows,
        name="week",
        empty_text=selection.why_no_teams,
        caption="Every team against a week before",
        extra_columns=columns,
        order_by="rank",
    )


def _movers(selection: Selection, ranking: Ranking, method: Method, rows: list[Row]) -> dict[str, list[dict[str, Any]]]:
    main = method.columns[0]
    change = np.nan_to_num(movement(ranking, method).rating).round(main.digits)
    then, now = ranking.ranks_week_before(main.key, selection.among), ranking.ranks(main.key, selection.among)
    by_gain = sorted(rows, key=lambda row: -change[row.place])
    risers = [row for row in by_gain[:MOVERS] if change[row.place] > 0]
    fallers = [row for row in by_gain[::-1][:MOVERS] if change[row.place] < 0]
    results = _results(ranking, [row.team.id for row in risers + fallers])

    def describe(row: Row) -> dict[str, Any]:
        return {
            "row": row,
            "change": numbers.signed(change[row.place], main.digits),
            "then": then[row.place],
            "now": now[row.place],
            "results": results[row.team.id],
        }

    return {"risers": [describe(row) for row in risers], "fallers": [describe(row) for row in fallers]}


def _results(ranking: Ranking, team_ids: list[int]) -> dict[int, list[TeamGame]]:
    """These teams' results against rated opponents in the seven days."""
    games = ranking.season.games.results().filter(date__gt=ranking.date - WEEK, date__lte=ranking.date)
    sport, teams = ranking.league.sport_rules, ranking.listings
    results = defaultdict(list)
    for game in games.of_teams(team_ids).in_order():
        home, away = teams.get(game.home_id, REMOVED), teams.get(game.away_id, REMOVED)
        if home.rated and away.rated:
            url = quick_url("game", ranking.league.slug, game.pk)
            results[home.id].append(TeamGame(game, sport, home, away, url))
            results[away.id].append(TeamGame(game, sport, away, home, url))
    return results
