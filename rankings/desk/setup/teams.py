"""One page for all of a season's teams, whether the season is about to start or already under way."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rankings.desk.access import admin_required
from rankings.desk.setup.forms import NewSeasonForm, TeamListForm
from rankings.desk.setup.long_form import long_form
from rankings.desk.setup.team_rows import Row, TeamsTable, rows_of
from rankings.models.league import League
from rankings.models.season import Season
from rankings.publishing.marks import touch
from rankings.scores.memberships import save_teams, teams_with_games
from rankings.scores.rollover import NOT_CARRIED, season_after, start_season


@admin_required("add_season", "change_season")
@long_form
def start_next_season(request: HttpRequest, league: League) -> HttpResponse:
    if request.method != "POST":
        last = league.seasons.last()
        return _page(request, league, NewSeasonForm(instance=season_after(league, last)), _carried_from(last))
    with transaction.atomic():
        touch(league.pk)  # so that a double click starts one season
        last = league.seasons.last()
        season, rows = season_after(league, last), _carried_from(last)
        form = NewSeasonForm(request.POST, instance=season)
        for row in rows:
            row.read(request.POST)
        if not form.is_valid() or any(row.error for row in rows):
            return _page(request, league, form, rows)
        start_season(season, teams_from=last)
        _save(form, rows)
    messages.success(request, f"The {season.label} season is set up.")
    return redirect("desk_season", league.slug)


@admin_required("change_season")
@long_form
def season_teams(request: HttpRequest, league: League, year: int) -> HttpResponse:
    season = get_object_or_404(league.seasons, year=year)
    if request.method != "POST":
        return _page(request, league, TeamListForm(instance=season), rows_of(season.memberships.all()))
    with transaction.atomic():
        touch(league.pk)  # so that no game comes in between the checks and the save
        form, rows = TeamListForm(request.POST, instance=season), rows_of(season.memberships.all())
        for row in rows:
            row.read(request.POST)
        leaving = {row.team_id: row for row in rows if not row.plays}
        for team in teams_with_games(season, leaving):
            leaving[team].error = "It has games this season. To keep it out of the ratings, untick Rated instead."
        if not form.is_valid() or any(row.error for row in rows):
            return _page(request, league, form, rows)
        season.save(update_fields=["has_team_list"])
        _save(form, rows)
    messages.success(request, f"The teams of {season.label} are saved.")
    return redirect("desk_season", league.slug)


def _carried_from(last: Season | None) -> list[Row]:
    return rows_of(last.memberships.all(), **NOT_CARRIED) if last else []


def _save(form: TeamListForm, rows: list[Row]) -> None:
    edited = [row.edited for row in rows if row.edited and row.plays]
    leaving = [row.team_id for row in rows if not row.plays]
    save_teams(form.instance, edited, form.cleaned_data["new_teams"], leaving)


def _page(request: HttpRequest, league: League, form: TeamListForm, rows: list[Row]) -> HttpResponse:
    context = {
        "league": league,
        "season": form.instance,
        "form": form,
        "table": TeamsTable(sorted(rows, key=lambda row: not row.error)) if rows else None,
        "refused": form.is_bound,
        "suggestions": {
            f"{name}s": sorted({row.values[name] for row in rows} - {""}) for name in ("division", "conference")
        },
    }
    return render(request, "desk/setup/teams.html", context)
