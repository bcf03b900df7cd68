"""From an empty site to a published table, a step at a time."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rankings.desk.access import admin_required
from rankings.desk.setup.forms import LeagueForm
from rankings.models.league import League
from rankings.publishing.marks import touch
from rankings.scores.rollover import start_season

STEPS = ("season", "teams", "scores", "table")


@admin_required("add_league", "add_season", "change_season")
def new_league(request: HttpRequest) -> HttpResponse:
    newest = League.objects.filter(is_demo=False).order_by("pk").last()
    initial = {"time_zone": newest.time_zone} if newest else {}
    form = LeagueForm(request.POST if request.method == "POST" else None, initial=initial, label_suffix="")
    if not form.is_valid():
        return render(request, "desk/setup/new_league.html", {"form": form})
    with transaction.atomic():
        league = form.save()
        touch()
        if form.season:
            form.season.league = league
            start_season(form.season)
    return redirect("desk_season", league.slug)


@admin_required("change_season")
def checklist(request: HttpRequest, league: League) -> HttpResponse:
    seasons = list(league.seasons.order_by("-start"))
    season = seasons[0] if seasons else None
    teams = season.memberships.filter(rated=True).count() if season else 0
    results = season.games.results().count() if season else 0
    done = {"season": bool(season), "teams": teams > 1, "scores": bool(results), "table": False}
    context = {
        "league": league,
        "seasons": seasons,
        "season": season,
        "teams": teams,
        "results": results,
        "done": done,
        "next": next(step for step in STEPS if not done[step]),
        "score_day": season and min(max(league.today(), season.start), season.end),
    }
    return render(request, "desk/setup/checklist.html", context)
