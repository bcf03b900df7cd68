"""A school's teams in all of its sports."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rankings.models.team import School, Team
from rankings.publishing.ranking import current_season
from rankings.web.kit.selection import Selection
from rankings.web.teams.profile import own_profile
from rankings.web.teams.standing import standing


def school_page(request: HttpRequest, school: str) -> HttpResponse:
    if not (found := School.objects.filter(slug=school).first()):
        raise Http404("There is no school at this address.")
    teams = found.teams.select_related("league").order_by("league__association", "league__name", "name")
    return render(request, "games/school.html", {"school": found, "cards": [_card(team) for team in teams]})


def _card(team: Team) -> dict[str, Any]:
    league, today = team.league, team.league.today()
    profile = own_profile(team, Selection(league, list(league.seasons.order_by("-start")), current_season(league)))
    ranking, entries = profile.selection.ranking, profile.entries
    return {
        "team": team,
        "profile": profile,
        "standing": standing(ranking, profile.column, team.pk) if ranking else None,
        "last": next((entry for entry in reversed(entries) if entry.played), None),
        "next": next((entry for entry in entries if entry.to_play and entry.game.date >= today), None),
    }
