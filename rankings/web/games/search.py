"""Search: a team in any league, by any name that it has gone by."""

from itertools import islice
from typing import Any

from django.core.exceptions import BadRequest
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse

from rankings.models.team import Alias, Membership, Team
from rankings.publishing.rows import plain_rows
from rankings.web.games.names import best_matches, folded
from rankings.web.kit.columns import TextColumn
from rankings.web.kit.responses import render_page
from rankings.web.kit.tables import Table

LONGEST_QUERY = 100  # as in the search box on every page
MOST_RESULTS = 40


class TeamsTable(Table):
    caption = "Teams found"

    team = TextColumn("Team", "team.name", link=lambda row: row["team"].get_absolute_url(), note="note", css="key")
    league = TextColumn("League", "team.league.name", note=lambda row: row["team"].league.is_demo and "Simulated")
    school = TextColumn(
        "School", "team.school.name", link=lambda row: row["team"].school and row["team"].school.get_absolute_url()
    )

    class Meta:
        orderable = False


def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    if len(query) > LONGEST_QUERY:
        raise BadRequest(f"A search can have at most {LONGEST_QUERY} characters.")
    matched = _matched_names(query) if query else {}
    rows = _rows(dict(islice(matched.items(), MOST_RESULTS)))
    table = TeamsTable(rows, exclude=[] if any(row["team"].school for row in rows) else ["school"])
    context = {"query": query, "table": table, "found": len(matched), "longest": LONGEST_QUERY}
    return render_page(request, "games/search.html", context)


def _matched_names(query: str) -> dict[int, str]:
    """From a team's id to the name of it that matched, best first. A team's own names are aliases too."""
    # One school has the same name in many leagues, so each name is compared once.
    names = [name for (name,) in plain_rows(Alias.objects.order_by("name").distinct(), "name")]
    best = {names[place]: folded(names[place]) for place in best_matches(query, names)}
    turn = {spelling: place for place, spelling in enumerate(dict.fromkeys(best.values()))}
    aliases = Alias.objects.filter(name__in=list(best)).values_list("pk", "team", "name")
    matched: dict[int, str] = {}
    for _, team_id, name in sorted(aliases, key=lambda alias: (turn[best[alias[2]]], alias[0])):
        matched.setdefault(team_id, name)
    return matched


def _rows(matched: dict[int, str]) -> list[dict[str, Any]]:
    is_rated = Exists(Membership.objects.filter(team=OuterRef("pk"), rated=True))
    teams = Team.objects.select_related("league", "school").annotate(is_rated=is_rated).in_bulk(matched)
    rows = []
    for team in filter(None, map(teams.get, matched)):
        name = matched[team.pk]
        notes = (name != team.name and f"Also known as {name}", not team.is_rated and "Unrated opponent")
        rows.append({"team": team, "note": " · ".join(note for note in notes if note)})
    return rows
