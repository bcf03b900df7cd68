"""Where everyone lands after signing in: their leagues and their teams."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rankings.desk.access import is_admin, leagues_kept_by
from rankings.models.inbox import FanNote
from rankings.models.team import Team
from rankings.scores.claims import unsettled, waiting_reports


@login_required
def home(request: HttpRequest) -> HttpResponse:
    leagues = leagues_kept_by(request.user)
    reports = unsettled(waiting_reports().filter(team__league__in=leagues))
    notes = FanNote.objects.filter(handled=False).values_list("game__season__league", flat=True).distinct()
    context = {
        "leagues": leagues,
        "waiting": {game.league_id for game in reports} | set(notes),
        "teams": Team.objects.filter(coaches__user=request.user.pk).select_related("league"),
        "may_add_league": is_admin(request.user, "add_league"),
    }
    return render(request, "desk/home.html", context)
