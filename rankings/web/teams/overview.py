from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rankings.models.team import Team
from rankings.web.teams.lookup import team_view


@team_view
def overview(request: HttpRequest, team: Team) -> HttpResponse:
    return render(request, "league.html", {"league": team.league})
