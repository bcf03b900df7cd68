"""One page for all of a season's teams, whether the season is about to start or already under way."""

from collections.abc import Iterable

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rankings.desk.access import admin_required
from rankings.desk.setup.forms import NewSeasonForm, TeamListForm
from rankings.desk.setup.long_form import long_form
from rankings.desk.setup.team_rows import Row, TeamsTable
from rankings.models.league import League
from rankings.models.team import Membership
from rankings.publishing.marks import touch
from rankings.scores.rollover import next_season, save_teams, start_season, teams_with_games


@admin_required("add_season", "change_season")
@long_form
def start_next_season(request: HttpRequest, league: League) -> HttpResponse:
    if request.method != "POST":
        season, entries = next_season(league)
        return _page(request, league, NewSeasonForm(instance=season), _rows(entries))
    with transaction.atomic():
        touch(league.pk)  # so that a double click starts one season
        season, entries = next_season(league)
        form, rows = NewSeasonForm(request.POST, instance=season), _rows(entries)
        for row in rows:
            row.read(request.POST)
        if not form.is_valid() or any(row.error for row in rows):
            return _page(request, league, form, rows)
        start_season(season, [row.entry for row in rows if row.plays], form.cleaned_data["new_teams"])
    messages.success(request, f"The {season.label} season is set up.")
    return redirect("desk_season", league.slug)


@admin_required("change_season")
@long_form
def season_teams(request: HttpRequest, league: League, year: int) -> HttpResponse:
    season = get_object_or_404(league.seasons, year=year)
    entries = season.memberships.select_related("team")
    if request.method != "POST":
        return _page(request, league, TeamListForm(instance=season), _rows(entries))
    with transaction.atomic():
        touch(league.pk)  # so that no game comes in between the checks and the save
        form, rows, playing = TeamListForm(request.POST, instance=season), _rows(entries), teams_with_games(season)
        edited = [row for row in rows if row.read(request.POST)]
        for row in edited:
            if not row.plays and row.entry.team_id in playing:
                row.error = "It has games this season. To keep it out of the ratings, untick Rated instead."
        if not form.is_valid() or any(row.error for row in edited):
            return _page(request, league, form, rows)
        season.save(update_fields=["has_team_list"])
        leaving = [row.entry.team_id for row in edited if not row.plays]
        save_teams(season, [row.entry for row in edited if row.plays], form.cleaned_data["new_teams"], leaving)
    messages.success(request, f"The teams of {season.label} are saved.")
    return redirect("desk_season", league.slug)


def _rows(entries: Iterable[Membership]) -> list[Row]:
    in_order = sorted(entries, key=lambda entry: (not entry.needs_review, not entry.rated, entry.shown_name.casefold()))
    return [Row.of(entry) for entry in in_order]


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
