"""Teams, with their other names and their seasons."""

import datetime as dt
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from rankings.admin.base import CoreAdmin, links, list_url
from rankings.admin.filters import LeagueFilter, TeamSeasonFilter
from rankings.admin.team_forms import AliasRows, MembershipRows, TeamForm
from rankings.admin.team_select import CheckedSelect, teams_called
from rankings.admin.writing import author_of, delete_games
from rankings.models.game import Game
from rankings.models.season import Season
from rankings.models.team import Alias, Membership, Team, free_slug
from rankings.scores.staleness import mark_teams_stale
from rankings.scores.teams import add_alias, rename_team, taken_slugs
from rankings.web.kit.links import quick_url


class AliasInline(admin.TabularInline):
    model = Alias
    formset = AliasRows
    extra = 1
    verbose_name = "name"
    verbose_name_plural = "Names that mean this team"


class MembershipInline(admin.TabularInline):
    model = Membership
    formset = MembershipRows
    fields = ("season", "rated", "division", "conference", "starting_rating", "name", "needs_review")
    ordering = ("-season__start",)
    extra = 1
    verbose_name = "season"
    verbose_name_plural = "Seasons (a team also joins one with its first game)"
    formfield_overrides = {models.CharField: {"widget": forms.TextInput({"size": 16})}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return super().get_queryset(request).select_related("season", "team")


@admin.register(Team)
class TeamAdmin(CoreAdmin):
    form = TeamForm
    inlines = (MembershipInline, AliasInline)
    list_display = ("name", "league", "school", "pages")
    list_select_related = ("league", "school")
    list_filter = (LeagueFilter, TeamSeasonFilter)
    search_fields = ("name",)
    search_help_text = "Any name that a team goes by."
    ordering = ("name", "pk")
    actions = ("merge",)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "school":
            kwargs["widget"] = CheckedSelect(db_field, self.admin_site)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Team | None = None) -> tuple[str, ...]:
        if obj is None:
            return "league", "name", "school"
        renaming = ("renamed_since",) if self.has_change_permission(request, obj) else ()
        return "league", "name", *renaming, "school", "pages"

    def get_readonly_fields(self, request: HttpRequest, obj: Team | None = None) -> tuple[str, ...]:
        return ("pages",) if obj else ()

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Team], search_term: str) -> Any:
        return queryset.filter(pk__in=teams_called(search_term)) if search_term else queryset, False

    @admin.display(description="Go to")
    def pages(self, team: Team) -> str:
        return links(
            ("Games", list_url("game", league=team.league_id, team=team.pk)),
            ("Merge", quick_url("desk_merge", team.league.slug) + f"?drop={team.pk}"),
        )

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            obj.name = form.initial["name"]  # renamed below, once the rows of its seasons are saved
        else:
            obj.slug = free_slug(obj.name, taken_slugs(obj.league))
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        team, name = form.instance, form.cleaned_data["name"]
        if name != team.name:
            rename_team(team, name, form.cleaned_data["renamed_since"] or dt.date.min)
        rows = [row for formset in formsets if formset.model is Membership for row in formset if row.has_changed()]
        for own_name in filter(None, [name, *(row.instance.name for row in rows if row.instance.pk)]):
            add_alias(team, own_name)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Team]) -> None:
        teams = Team.objects.filter(pk__in=list(queryset.values_list("pk", flat=True)))
        delete_games(Game.objects.of_teams(teams), author_of(request, "Team deleted"))
        latest_first = Season.objects.filter(memberships__team__in=teams).order_by("-start")
        for earliest in {season.league_id: season for season in latest_first}.values():
            mark_teams_stale(earliest)
        super().delete_queryset(request, teams)

    @admin.action(description="Merge the two selected teams", permissions=["delete"])
    def merge(self, request: HttpRequest, teams: QuerySet[Team]) -> HttpResponse | None:
        chosen = list(teams.order_by("pk")[:3])
        if len(chosen) != 2 or chosen[0].league_id != chosen[1].league_id:
            self.message_user(request, "Select exactly two teams of one league.", messages.ERROR)
            return None
        keep, drop = chosen
        return redirect(reverse("desk_merge", args=[keep.league.slug], query={"keep": keep.pk, "drop": drop.pk}))
