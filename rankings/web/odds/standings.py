"""The standings of a conference, a division or an undivided league, and the list of conferences and divisions."""

from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from rankings.engine.standings import POINTS_FOR_A_WIN, margins, standing
from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import NamedColumn, NumberColumn, PlaceColumn, TeamColumn
from rankings.web.kit.links import with_query
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import Selection, select
from rankings.web.kit.tables import Table
from rankings.web.odds import columns
from rankings.web.odds.groups import Groups, groupings, without_filter
from rankings.web.ratings.team_table import at, record_column, record_label

TITLE = "The chance of finishing first. Teams that finish tied split the title equally"


def standings(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    ranking, context = selection.ranking, {}
    if ranking:
        race, fields = Race.of(ranking, selection.among, selection.date), groupings(ranking)
        if fields and not selection.filter_label:
            groups = [Groups.of(request, ranking, race, field) for field in fields]
            context = {"overviews": [each.overview(ranking, race) for each in groups], "groups": groups[0]}
        elif len(race.members):
            context = _race_context(request, selection, ranking, race)
    return render_page(request, "odds/standings.html", selection.context(ranking=ranking, **context))


def _race_context(request: HttpRequest, selection: Selection, ranking: Ranking, race: Race) -> dict[str, Any]:
    field = "conference" if selection.conference else "division" if selection.division else "league"
    table = Table(
        columns.rows_of(selection, ranking, race.in_order()),
        extra_columns=[
            *_standing_columns(race, field),
            *_outlook_columns(race, field),
            *columns.power_columns(ranking, race.table),
        ],
        name="standings",
        caption="Standings",
    )
    context = {"race": race, "table": table, "field": field}
    for name in ("what_if", "seeding"):
        context[f"{name}_url"] = with_query(request, reverse(name, args=[selection.league.slug]), sort=None)
    if field != "league" and len((groups := Groups.of(request, ranking, race, field)).rows) > 1:
        name = getattr(selection, field)
        context |= {"groups": groups, "others": groups.against(race, name), "all_url": without_filter(request)}
        context["ours"] = next(row for row in groups.rows if row["name"] == name)
    return context


def _standing_columns(race: Race, field: str) -> list[NamedColumn]:
    records = race.records(race.games)
    merit = at(standing(records, race.sport))
    shown: list[NamedColumn] = [
        ("rank", PlaceColumn("#", at(race.places))),
        ("team", TeamColumn("Team", "team.name", link="url")),
        ("record", record_column(record_label(records), records, f"The record in {field} games, forfeits included")),
    ]
    if not race.sport.ties_are_common:
        title = "The share of those games won, with a tie as half a win"
        return [*shown, ("share", NumberColumn("Pct", merit, digits=3, title=title, css="desktop-only"))]
    difference = at(margins(race.games, race.team_count))
    return [
        *shown,
        ("points", NumberColumn("Pts", merit, digits=0, title=f"Points: {POINTS_FOR_A_WIN} for a win, 1 for a tie")),
        ("difference", NumberColumn("GD", difference, digits=0, signed=True, title="Goal difference")),
    ]


def _outlook_columns(race: Race, field: str) -> list[NamedColumn]:
    shown: list[NamedColumn] = []
    if race.games_left:
        shown += [("title", columns.title_column("Title", race, title=TITLE, css="key"))]
        shown += [("projected", columns.finish_column(race))]
    overall, projected = race.records(race.schedule), race.projected(race.schedule)
    if len(race.schedule) > len(race.games):
        shown += [("overall", record_column("Overall", overall, f"All games, in the {field} or not"))]
        if not np.array_equal(overall, projected):
            title = "The overall record, plus the chances in the games left against rated teams"
            shown += [("projected_overall", columns.projection_column("Projected overall", projected, title))]
    return shown
