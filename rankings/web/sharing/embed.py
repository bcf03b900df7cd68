"""The top of a ranking for another site to frame, and the page that gives its code."""

from itertools import groupby, islice

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt

from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import PlaceColumn, TeamColumn
from rankings.web.kit.links import add_query, with_query
from rankings.web.kit.selection import Selection, select
from rankings.web.ratings.team_table import TeamTable, at, number_column, rated_record_column, team_rows

USUAL_TEAMS, MOST_TEAMS = 10, 50
# In pixels, for the frame's height.
ROW_HEIGHT, HEADING_AND_FOOT = 36, 170


@xframe_options_exempt
def embed(request: HttpRequest, league: str) -> HttpResponse:
    selection, top = select(request, league), _top(request)
    table = _table(selection, selection.ranking, top) if selection.ranking else None
    full = with_query(request, reverse("rankings", args=[league]), top=None)
    return render(request, "sharing/embed.html", selection.context(table=table, full=full))


def share(request: HttpRequest, league: str) -> HttpResponse:
    selection, top = select(request, league), _top(request)
    choices = {"method": selection.order.key, "division": selection.division, "conference": selection.conference}
    path = add_query(reverse("embed", args=[league]), **choices, top=top)
    context = {"top": top, "most": MOST_TEAMS, "path": path, "height": HEADING_AND_FOOT + ROW_HEIGHT * top}
    return render(request, "sharing/share.html", selection.context(address=request.build_absolute_uri(path), **context))


def _top(request: HttpRequest) -> int:
    text = request.GET.get("top") or str(USUAL_TEAMS)
    if text not in map(str, range(1, MOST_TEAMS + 1)):
        raise BadRequest(f"The number of teams must be from 1 to {MOST_TEAMS}.")
    return int(text)


def _table(selection: Selection, ranking: Ranking, top: int) -> TeamTable:
    """The main group's best, or each tier's once the tiers have settled."""
    method, kinds = selection.method, ("main",) if ranking.provisional else ("main", "tier")
    main = selection.order
    comparable = (row for row in team_rows(selection, ranking, method, main.key) if row.kind in kinds)
    return TeamTable(
        [row for _, rows in groupby(comparable, lambda row: row.heading) for row in islice(rows, top)],
        caption=f"{selection.order_label} rankings",
        orderable=False,
        empty_text="Too few games have been played to rank these teams.",
        extra_columns=[
            ("rank", PlaceColumn("#", at(ranking.ranks(main.key, selection.among)))),
            ("team", TeamColumn("Team", "team.name", link="url")),
            ("record", rated_record_column(ranking)),
            (main.key, number_column(main, ranking.values(main.key), css="key")),
        ],
    )
