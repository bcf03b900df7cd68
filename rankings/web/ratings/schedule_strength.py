"""Strength of schedule: the average rating of the opponents played, of those to come, and of both."""

from typing import Any

import numpy as np
from django.http import HttpRequest

from rankings.engine.arrays import Floats, ratio
from rankings.engine.games import Matchups
from rankings.engine.groups import ranking_groups
from rankings.engine.method import Method
from rankings.engine.ranks import rank
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import NumberColumn
from rankings.web.kit.selection import Selection
from rankings.web.ratings.frame import ratings_page
from rankings.web.ratings.team_table import TeamTable, at, number_column, team_columns, team_rows

PUBLISHED_SOS = "aasm_hca"  # The SOS column of the rankings is by this method, so the page opens on it.


def _method(selection: Selection) -> Method:
    if selection.method_key or not selection.ranking or selection.ranking.provisional:
        return selection.method
    return next((method for method in selection.league.methods if method.key == PUBLISHED_SOS), selection.method)


@ratings_page("ratings/schedule_strength.html", _method)
def schedule_strength(request: HttpRequest, selection: Selection, ranking: Ranking, method: Method) -> dict[str, Any]:
    rows = team_rows(selection, ranking, method)
    declared, groups = method.columns[0], ranking_groups(method, ranking.table)
    played, remaining = ranking.games, _remaining(ranking)
    behind, ahead = (_opponents(ranking.values(declared.key), groups, games) for games in (played, remaining))
    means = {"played": ratio(*behind), "remaining": ratio(*ahead), "whole": ratio(*(behind + ahead))}
    shown = True if selection.among is None else selection.among
    ranks = {key: rank(np.where(shown, values, np.nan), groups) for key, values in means.items()}

    def strength(key: str, label: str, title: str, **options: object) -> tuple[str, NumberColumn]:
        return key, number_column(declared, means[key], ranks[key], label, title=title, **options)

    def count(games: Matchups) -> Floats:
        return games.sum_by_team(np.ones(len(games)), np.ones(len(games)), len(ranking.teams))

    own = ranking.values(declared.key), ranking.ranks(declared.key, selection.among)
    to_come = len(remaining) > 0
    columns = [
        *team_columns(rows),
        strength("played", "Played", "Average rating of the opponents in counted games so far", css="key"),
        strength("remaining", "Remaining", "Average rating of the rated opponents still to come"),
        strength("whole", "Whole season", "Average over both", visible=to_come),
        ("games", NumberColumn("Games", at(count(played)), digits=0, title="Counted games so far")),
        ("left", NumberColumn("Left", at(count(remaining)), digits=0, title="Games to come against rated teams")),
        ("rating", number_column(declared, *own, "Own rating", title=f"The team’s own rating by {method.label}")),
    ]
    table = TeamTable(
        rows,
        name="schedules",
        empty_text=selection.why_no_teams,
        caption="Strength of schedule",
        extra_columns=columns,
        order_by="-played" if len(played) else "-remaining",
    )
    return {"table": table}


def _remaining(ranking: Ranking) -> Matchups:
    """Between rated teams. The site makes no difference here."""
    pairs = np.array(list(ranking.season.games.remaining_after(ranking.date).values_list("home", "away")), np.int64)
    home, away = ranking.table.places(pairs.ravel()).reshape(-1, 2).T
    return Matchups(home, away, np.ones(len(home), bool))[(home >= 0) & (away >= 0)]


def _opponents(ratings: Floats, groups: Floats | None, games: Matchups) -> Floats:
    """Each team's sum of its opponents' ratings, and their number, leaving out any that it cannot be compared with."""
    if groups is not None:
        games = games[games.gap(groups) == 0]
    for_home, for_away = ratings[games.away], ratings[games.home]
    total = games.sum_by_team(np.nan_to_num(for_home), np.nan_to_num(for_away), len(ratings))
    return np.array([total, games.sum_by_team(1.0 - np.isnan(for_home), 1.0 - np.isnan(for_away), len(ratings))])
