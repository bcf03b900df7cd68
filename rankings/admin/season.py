"""Seasons. Their teams are edited on the desk, where a thousand of them fit on one page."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.urls import reverse

from rankings.admin.base import CoreAdmin, StaysInLeagueForm, links, list_url
from rankings.admin.filters import LeagueFilter
from rankings.admin.writing import author_of, delete_games
from rankings.models.game import Game
from rankings.models.season import Season
from rankings.models.team import Membership


def _count(rows: QuerySet) -> Coalesce:
    counts = rows.filter(season=OuterRef("pk")).values("season").annotate(count=Count("pk")).values("count")
    return Coalesce(Subquery(counts), 0)


@admin.register(Season)
class SeasonAdmin(CoreAdmin):
    form = StaysInLeagueForm
    fields = ("league", "year", "start", "end", "has_team_list")
    list_display = ("__str__", "start", "end", "pages")
    list_filter = (LeagueFilter,)
    search_fields = ("league__name", "year")
    ordering = ("-start", "league__name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        seasons = super().get_queryset(request).select_related("league")
        teams, games = _count(Membership.objects.all()), _count(Game.objects.all())
        # A form that is refused leaves what was typed in `year`.
        return seasons.annotate(team_count=teams, game_count=games, stored_year=F("year"))

    def get_fields(self, request: HttpRequest, obj: Season | None = None) -> tuple[str, ...]:
        return (*self.fields, "pages") if obj else self.fields

    def get_readonly_fields(self, request: HttpRequest, obj: Season | None = None) -> tuple[str, ...]:
        return ("pages",) if obj else ()

    @admin.display(description="Go to")
    def pages(self, season: Any) -> str:
        year, league = season.stored_year, season.league
        return links(
            (f"Teams ({season.team_count:,})", reverse("desk_season_teams", args=[league.slug, year])),
            (f"Games ({season.game_count:,})", list_url("game", league=league.pk, season=season.pk)),
            ("Public table", f"{league.get_absolute_url()}?season={year}"),
        )

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Season]) -> None:
        delete_games(Game.objects.filter(season__in=queryset.values("pk")), author_of(request, "Season deleted"))
        super().delete_queryset(request, queryset)
