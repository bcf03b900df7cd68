"""A sheet for a seeding meeting: any set of teams, side by side."""

from collections import defaultdict
from html import escape
from typing import Any

import numpy as np
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString

from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking
from rankings.web.kit.links import with_query
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import Selection, select
from rankings.web.odds.columns import rows_of
from rankings.web.odds.seeding_tables import sheet_tables
from rankings.web.teams.lookup import present_slugs

USUAL_TEAMS = 16  # one printed page
WHOLE_GROUP = 24  # a conference or division up to this size is shown whole, and a larger one by its best teams
MOST_TEAMS = 128  # the grids grow with the square of this
CHECKBOX = '<label><input type="checkbox" name="team" value="{}"{}>{}</label>'


def seeding(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    ticked = request.GET.getlist("team")
    slugs = set(filter(None, ticked or request.GET.get("teams", "").split(",")))
    if len(slugs) > MOST_TEAMS:
        raise BadRequest(f"A seeding sheet holds up to {MOST_TEAMS} teams, and this is {len(slugs)}. Go back a page.")
    if ticked:  # one parameter makes a shorter address, and survives the other forms on the page
        return redirect(with_query(request, team=None, teams=",".join(sorted(slugs))))
    ranking = selection.ranking
    context = _sheet(request, selection, ranking, slugs) if ranking else {}
    return render_page(request, "odds/seeding.html", selection.context(ranking=ranking, chosen=bool(slugs), **context))


def _sheet(request: HttpRequest, selection: Selection, ranking: Ranking, slugs: set[str]) -> dict[str, Any]:
    slugs = present_slugs(selection.league, slugs)
    among = np.array([team.slug in slugs for team in ranking.teams], bool) if slugs else selection.among
    sections = ranking.sections(selection.method, among, selection.order.key)
    places = [place for section in sections for place in section.places]
    out_of = len(places)
    if not slugs and out_of > WHOLE_GROUP:
        places = places[:USUAL_TEAMS]
    context = {
        "count": len(places),
        "out_of": out_of,
        "missing": len(slugs) - out_of if slugs else 0,
        "across_tiers": ranking.spans_tiers(places),
        "tabs": selection.method_tabs(request, selection.method),
        "choices": _choices(ranking, set(places)),
        "kept": {key: request.GET[key] for key in ("season", "date", "method") if key in request.GET},
        "reset_url": with_query(request, teams=None),
    }
    if places:
        race = Race.of(ranking, np.isin(np.arange(len(ranking.teams)), places), selection.date)
        context |= sheet_tables(ranking, race, rows_of(selection, ranking, places), selection.order.key)
    return context


def _choices(ranking: Ranking, chosen: set[int]) -> list[tuple[str, SafeString]]:
    """A checkbox for every team, by conference. A template loop would take longer than the rest of the page."""
    groups = defaultdict(list)
    for place, team in sorted(enumerate(ranking.teams), key=lambda item: item[1].name.casefold()):
        checkbox = CHECKBOX.format(team.slug, " checked" * (place in chosen), escape(team.name))
        groups[team.conference or team.division].append(checkbox)
    return [(name or "Teams", SafeString("".join(groups[name]))) for name in sorted(groups)]
