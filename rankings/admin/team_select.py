"""Choosing a team by typing part of any of its names."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, JsonResponse
from django.urls import reverse

from rankings.models.game import Game
from rankings.models.team import Alias, Team, name_key
from rankings.web.kit.ids import as_id

MOST_SUGGESTIONS = 30


def teams_called(text: str) -> QuerySet[Alias, int]:
    """The ids of the teams with this in any of their names."""
    return Alias.objects.filter(key__contains=name_key(text)).values_list("team", flat=True)


def team_label(team: Team) -> str:
    """A school has a team of the same name in every sport."""
    return f"{team.name} · {team.league}"


def suggest_teams(request: HttpRequest) -> JsonResponse:
    """Teams' names are public, so any member of staff may ask."""
    term = request.GET.get("term", "").replace("\0", "").strip()[:100]
    teams = Team.objects.filter(pk__in=teams_called(term)).select_related("league")
    if league_id := as_id(request.GET.get("league")):
        teams = teams.filter(league_id=league_id)
    best_first = Case(When(name__iexact=term, then=0), When(name__istartswith=term, then=1), default=2)
    found = teams.order_by(best_first, "name", "league__name")[:MOST_SUGGESTIONS]
    return JsonResponse({"results": [{"id": team.pk, "text": team_label(team)} for team in found]})


class CheckedSelect(AutocompleteSelect):
    """Django's own looks up whatever was sent, and fails on anything but a number."""

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        return super().optgroups(name, list(filter(as_id, value)), attrs)


class TeamSelect(CheckedSelect):
    league_id: int | None = None

    def get_url(self) -> str:
        return reverse("admin:suggest_teams", query={"league": self.league_id or ""})


class TeamField(forms.ModelChoiceField):
    """Suggests teams of every league, or of `widget.league_id` once that is set."""

    def __init__(self, **options: Any) -> None:
        widget = TeamSelect(Game._meta.get_field("home"), admin.site)
        super().__init__(Team.objects.select_related("league"), widget=widget, **options)

    def label_from_instance(self, obj: Any) -> str:
        return team_label(obj)
