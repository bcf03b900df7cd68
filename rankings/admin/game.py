"""Games: the schedule, and scores typed straight into the list."""

import datetime as dt
from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse

from rankings.admin.base import CoreAdmin
from rankings.admin.filters import (
    DayFilter,
    GameLeagueFilter,
    SeasonFilter,
    TeamFilter,
    chosen_league,
    on_each_calendar,
)
from rankings.admin.game_forms import HIDDEN_FIELDS, SCORE_FIELDS, GameForm, RefusedRows, ScoreRowForm, ScoreRows
from rankings.admin.team_select import suggest_teams, teams_called
from rankings.admin.writing import author_of, delete_games, explaining_refusals, leagues_of
from rankings.desk.access import keeps_score
from rankings.models.game import Game, Stage, Status
from rankings.models.league import League
from rankings.scores.write import save_games
from rankings.web.kit.ids import as_id
from rankings.web.kit.numbers import day


def bulk_change(name: str, description: str, **facts: Any) -> Any:
    @transaction.atomic
    def action(model_admin: "GameAdmin", request: HttpRequest, games: QuerySet[Game]) -> None:
        chosen = leagues_of(games)
        for _, its_games in chosen:
            for game in its_games:
                vars(game).update(facts)
        model_admin.save_changed(request, chosen, description)

    action.__name__ = name
    return admin.action(action, description=description, permissions=["change"])


@admin.register(Game)
class GameAdmin(CoreAdmin):
    form = GameForm
    fieldsets = (
        (None, {"fields": ("date", "time", "home", "away", "neutral", "stage", *HIDDEN_FIELDS)}),
        (
            "Result",
            {
                "description": "Leave the scores empty for a game still to be played. In volleyball, enter sets won.",
                "fields": ("home_score", "away_score", "overtimes", "status"),
            },
        ),
        (
            "Doubleheaders, forfeits and shoot-outs",
            {"fields": ("number", "forfeited_by", "shootout_winner", "best_of", "really_played", "in_standings")},
        ),
    )
    list_display = ("when", "away", "away_score", "home", "home_score", "overtimes", "about")
    list_editable = SCORE_FIELDS
    list_filter = (GameLeagueFilter, DayFilter, SeasonFilter, TeamFilter, "status", "stage")
    list_select_related = ()  # joining before the sort would read every game's teams
    list_per_page = 30
    sortable_by = ("when", "away_score", "home_score")
    search_fields = ("home__name", "away__name")
    search_help_text = "A team or a date (2025-01-31). Commas narrow it: “Ash, Birch”."
    actions = (
        bulk_change("postpone", "Mark as postponed", status=Status.POSTPONED),
        bulk_change("cancel", "Mark as cancelled", status=Status.CANCELLED),
        bulk_change("schedule", "Mark as scheduled", status=Status.SCHEDULED),
        *(bulk_change(f"stage_{stage}", f"Set the stage to {stage}", stage=stage) for stage in Stage.values),
        bulk_change("neutral", "Play at a neutral site", neutral=True),
        bulk_change("hosted", "Play at the home team’s site", neutral=False),
        bulk_change("in_standings", "Count in the standings", in_standings=True),
        bulk_change("not_in_standings", "Leave out of the standings", in_standings=False),
    )

    def get_urls(self) -> list[URLPattern]:
        return [path("teams/", self.admin_site.admin_view(suggest_teams), name="suggest_teams"), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.prefetch_related("home", "away", "season__league")

    def get_ordering(self, request: HttpRequest) -> Any:
        """Back from today, as those are the games with scores to enter. The future follows, nearest first."""
        coming = Case(When(on_each_calendar(lambda today: Q(date__gt=today)), then=F("date")))
        return coming.asc(nulls_first=True), "-date", "time", "pk"

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Game], search_term: str) -> Any:
        for term in filter(None, map(str.strip, search_term.split(",", maxsplit=2))):
            teams = teams_called(term)
            found = Q(home__in=teams) | Q(away__in=teams)
            with suppress(ValueError):
                found = Q(date=dt.date.fromisoformat(term))
            queryset = queryset.filter(found)
        return queryset, False

    @admin.display(description="Date", ordering="date")
    def when(self, game: Game) -> str:
        return day(game.date) + (f" (game {game.number})" if game.number > 1 else "")

    @admin.display(description="Status")
    def about(self, game: Game) -> str:
        notes = ["neutral site" if game.neutral else "", "" if game.stage == Stage.REGULAR else game.stage]
        return f"{', '.join(filter(None, [game.status.capitalize(), *notes]))} · {game.season.league}"

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=ScoreRowForm, **kwargs)

    def get_changelist_formset(self, request: HttpRequest, **kwargs: Any) -> Any:
        return vars(request).get("refused_rows") or super().get_changelist_formset(request, formset=ScoreRows, **kwargs)

    @explaining_refusals
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "_save" in request.POST and self.has_change_permission(request) and self._saved_scores(request):
            return redirect(request.get_full_path())
        response = super().changelist_view(request, {"league": chosen_league(request), "title": "Games"})
        page = getattr(response, "context_data", {}).get("cl")
        if page and page.formset and page.formset.is_bound:
            # Django pairs the posted rows with a fresh list by position, though games may have come or gone since.
            rows = page.formset.forms
            rows.sort(key=lambda row: not row.instance.pk)
            page.result_list = [row.instance for row in rows if row.instance.pk]
            for row in rows[: len(page.result_list)]:
                row.instance.status = row.stored["status"]  # checking a score made it final, but nothing was saved
        return response

    @transaction.atomic
    def _saved_scores(self, request: HttpRequest) -> bool:
        """As one change to each league, where Django would make one of each row. If not, its view shows why."""
        games = self._get_list_editable_queryset(request, "form")
        rows = self.get_changelist_formset(request)(request.POST, queryset=games)
        if not rows.is_valid():
            vars(request)["refused_rows"] = RefusedRows(rows)
            return False
        typed = [(league, [form.instance for form in forms]) for league, forms in rows.typed_by_league()]
        self.save_changed(request, typed)
        edited = [game for _, its_games in typed for game in its_games]
        LogEntry.objects.log_actions(request.user.pk, edited, CHANGE, "Changed the score.")  # type: ignore[arg-type]
        return True

    def save_changed(self, request: HttpRequest, games: list[tuple[League, list[Game]]], note: str = "") -> None:
        changesets = [save_games(league, its_games, author_of(request, note)) for league, its_games in games]
        count = sum(changeset.changes.count() for changeset in changesets if changeset)
        self.message_user(request, f"{count:,} {'game was' if count == 1 else 'games were'} changed successfully.")

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.league_id = as_id(QueryDict(request.GET.get("_changelist_filters", "")).get("league"))
        return form

    def get_fieldsets(self, request: HttpRequest, obj: Game | None = None) -> Any:
        if obj is None or self.has_change_permission(request, obj):
            return self.fieldsets
        return [
            (title, {"fields": [name for name in part["fields"] if name not in HIDDEN_FIELDS]})
            for title, part in self.fieldsets
        ]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        save_games(obj.season.league, [obj], author_of(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        delete_games(queryset, author_of(request))

    def log_deletions(self, request: HttpRequest, queryset: Any) -> list[Any]:
        """The league's history has them, and can bring them back."""
        return []

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        game = self.get_object(request, object_id)
        if game and keeps_score(request.user, game.season.league):
            return redirect(reverse("desk_game_history", args=[game.season.league.slug, game.pk]))
        return super().history_view(request, object_id, extra_context)
