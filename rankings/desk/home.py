"""Where everyone lands after signing in: their leagues and their teams."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rankings.desk.access import is_admin, leagues_kept_by, signed_in
from rankings.models.team import Team


@signed_in
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "leagues": leagues_kept_by(request.user),
        "teams": Team.objects.filter(coaches__user=request.user.pk).select_related("league"),
        "may_add_league": is_admin(request.user, "add_league"),
    }
    return render(request, "desk/home.html", context)
