"""The filters beside the admin's lists."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from rankings.engine.weeks import DAY
from rankings.models.game import Status
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Team
from rankings.web.kit.ids import as_id


def chosen_league(request: HttpRequest) -> League | None:
    """The league that the list is filtered to, or else the only one."""
    league_id = as_id(request.GET.get("league"))
    leagues = list((League.objects.filter(pk=league_id) if league_id else League.objects.all())[:2])
    return leagues[0] if len(leagues) == 1 else None


def on_each_calendar(condition: Callable[[dt.date], Q]) -> Q:
    """Games that meet `condition(today)`, where today is that of the game's own league."""
    today_in = {league.pk: league.today() for league in League.objects.only("time_zone")}
    seasons_on = defaultdict(list)
    for season, league in Season.objects.filter(league__in=today_in).values_list("pk", "league"):
        seasons_on[today_in[league]].append(season)
    days = [condition(today) & Q(season__in=seasons) for today, seasons in seasons_on.items()]
    return Q(*days, _connector=Q.OR) if days else Q(pk=None)


class LeagueFilter(admin.SimpleListFilter):
    title = parameter_name = lookup = "league"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return list(League.objects.values_list("pk", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(**{self.lookup: as_id(self.value())}) if self.value() else queryset


class GameLeagueFilter(LeagueFilter):
    lookup = "season__league"


class SeasonFilter(LeagueFilter):
    """Offered once a league is chosen."""

    title = parameter_name = lookup = "season"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        if league := chosen_league(request):
            return [(season.pk, season.label) for season in league.seasons.order_by("-start")]
        return [(season.pk, str(season)) for season in Season.objects.filter(pk=as_id(self.value()))]


class TeamSeasonFilter(SeasonFilter):
    lookup = "memberships__season"


class TeamFilter(admin.SimpleListFilter):
    """Reached from a team's page. It lists only that team, as a league has too many."""

    title = parameter_name = "team"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return list(Team.objects.filter(pk=as_id(self.value())).values_list("pk", "name"))

    def queryset(self, request: HttpRequest, queryset: Any) -> QuerySet:
        return queryset.of_team(as_id(self.value()))


class DayFilter(admin.SimpleListFilter):
    title = parameter_name = "day"
    CHOICES = {
        "today": ("Today", lambda today: Q(date=today)),
        "yesterday": ("Yesterday", lambda today: Q(date=today - DAY)),
        "week": ("Last 7 days", lambda today: Q(date__range=(today - 6 * DAY, today))),
        "due": ("Waiting for a score", lambda today: Q(date__lte=today, status=Status.SCHEDULED)),
        "coming": ("Still to come", lambda today: Q(date__gt=today)),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, label) for key, (label, _) in self.CHOICES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        choice = self.CHOICES.get(self.value() or "")
        return queryset.filter(on_each_calendar(choice[1])) if choice else queryset
