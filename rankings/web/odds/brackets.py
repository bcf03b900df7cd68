"""A league's brackets, and the page of each."""

from typing import Any

import numpy as np
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse

from rankings.engine.bracket import reaching_chances
from rankings.models.bracket import Bracket
from rankings.publishing.ranking import Ranking
from rankings.publishing.tournament import Tournament
from rankings.web.kit.columns import DateColumn, NumberColumn, TeamColumn, TextColumn
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import find_league, query_date
from rankings.web.kit.tables import Table
from rankings.web.odds.bracket_drawing import Drawing
from rankings.web.odds.bracket_table import chances_table


class BracketsTable(Table):
    bracket = TeamColumn("Bracket", "name", link=Bracket.get_absolute_url)
    start = DateColumn("First day", year=True)
    teams = NumberColumn("Teams", digits=0)
    season = TextColumn("Season", "season.label", css="desktop-only")


def brackets(request: HttpRequest, league: str) -> HttpResponse:
    found = find_league(league)
    rows = Bracket.objects.filter(season__league=found).select_related("season__league")
    table = BracketsTable(rows.annotate(teams=Count("entries")).order_by("-start", "name"))
    return render_page(request, "odds/brackets.html", {"league": found, "table": table})


def bracket(request: HttpRequest, league: str, year: int, bracket: str) -> HttpResponse:
    mine = Bracket.objects.filter(season__league=find_league(league)).select_related("season__league")
    if not (found := mine.filter(season__year=year, slug=bracket).first()):
        raise Http404("There is no bracket at this address.")
    date = query_date(request)
    tournament, ranking = Tournament.as_of(found, date), Ranking.as_of(found.season, date)
    context = _picture(tournament, ranking) if tournament and ranking else {}
    return render_page(
        request, "odds/bracket.html", {"league": found.season.league, "bracket": found, "date": date, **context}
    )


def _picture(tournament: Tournament, ranking: Ranking) -> dict[str, Any]:
    winning = tournament.chances(ranking.table)
    drawing, reaching = Drawing(tournament, ranking, winning), reaching_chances(tournament.final, winning)
    opening = [entry.opening_odds for entry in tournament.entries]
    leader = int(reaching[:, 0].argmax())
    places = ranking.table.places(np.array([entry.team_id for entry in tournament.entries]))
    context = {
        "ranking": ranking,
        "stages": drawing.stages(),
        "played": len(tournament.progress.winners),
        "games": len(winning),
        "leader": drawing.entrants[leader],
        "leader_chance": reaching[leader, 0],
        "leader_opening": next(iter(opening[leader]), None),
        "unrated": [entrant.name for entrant, place in zip(drawing.entrants, places, strict=True) if place < 0],
        "across_tiers": ranking.spans_tiers(places[places >= 0]),
    }
    if tournament.champion is None:
        context["now"] = chances_table(drawing, reaching.tolist(), "Chances")
    if tournament.progress.winners and any(opening):
        context["before"] = chances_table(drawing, opening, "Before the tournament")
    return context
