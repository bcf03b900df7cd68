"""Where everyone lands after signing in: their leagues and their teams."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rankings.desk.access import is_admin, leagues_kept_by, signed_in
from rankings.models.inbox import FanNote
from rankings.models.team import Team
from rankings.scores.reports import claims, waiting_reports


@signed_in
def home(request: HttpRequest) -> HttpResponse:
    leagues = leagues_kept_by(request.user)
    reports = claims(waiting_reports().filter(team__league__in=leagues).select_related("team"))
    notes = FanNote.objects.filter(handled=False).values_list("game__season__league", flat=True).distinct()
    context = {
        "leagues": leagues,
        "waiting": {claim.report.team.league_id for claim in reports if not claim.is_published} | set(notes),
        "teams": Team.objects.filter(coaches__user=request.user.pk).select_related("league"),
        "may_add_league": is_admin(request.user, "add_league"),
    }
    return render(request, "desk/home.html", context)
