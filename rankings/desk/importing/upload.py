"""The page that starts an import and lists the earlier ones."""

from dataclasses import asdict

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from rankings.desk.access import MANAGE_TEAMS, SET_FEED, imports_open_to, is_admin, scorekeeper_required
from rankings.desk.importing.forms import UploadForm
from rankings.desk.importing.tables import ImportsTable
from rankings.models.imports import Import
from rankings.models.league import League
from rankings.scores.importing.source import Choices
from rankings.scores.importing.steps import advance, is_quick
from rankings.scores.importing.tasks import run_import
from rankings.tasks import wake
from rankings.web.kit.responses import render_page

IMPORTS_LISTED = 30
BULKY = ("data", "teams_data", "side_effects")


def start(record: Import) -> None:
    if is_quick(record):
        advance(record.pk)
    else:
        wake(run_import, record.pk)


@scorekeeper_required
def upload(request: HttpRequest, league: League) -> HttpResponse:
    games_only = not is_admin(request.user, *MANAGE_TEAMS)
    form = UploadForm(*((request.POST, request.FILES) if request.method == "POST" else ()), games_only=games_only)
    if form.is_valid():
        choices = Choices(season=form.cleaned_data["season"], games_only=games_only)
        record = league.imports.create(user_id=request.user.pk, choices=asdict(choices), **form.contents())
        start(record)
        return redirect(record)
    earlier = imports_open_to(request.user, league).select_related("user").annotate(counts=F("report__counts"))
    context = {
        "league": league,
        "form": form,
        "table": ImportsTable(list(earlier.defer(*BULKY, "report")[:IMPORTS_LISTED])),
        "may_set_feed": is_admin(request.user, *SET_FEED),
    }
    return render_page(request, "desk/importing/upload.html", context)
