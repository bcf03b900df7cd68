"""Leagues and their settings."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from rankings.admin.base import CoreAdmin, links, list_url
from rankings.models.game import Game
from rankings.models.league import League, method_choices
from rankings.publishing.marks import touch
from rankings.scores.leagues import delete_leagues
from rankings.scores.schools import tie_schools
from rankings.web.kit.long_select import LongSelect


class LeagueForm(forms.ModelForm):
    hidden_methods = forms.MultipleChoiceField(
        choices=method_choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick any that the public should not see.",
    )

    class Meta:
        widgets = {"time_zone": LongSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if order := self.fields.get("division_order"):
            order.widget.attrs["rows"] = 4
        if self.instance.pk and (slug := self.fields.get("slug")):
            slug.help_text = f"{slug.help_text} Changing it breaks every link that people have saved."

    def clean_sport(self) -> str:
        sport, league = self.cleaned_data["sport"], self.instance
        if league.pk and sport != league.sport and Game.objects.filter(season__league=league).exists():
            raise forms.ValidationError(f"This league already has {league.sport} games. Add a new league for {sport}.")
        return sport


@admin.register(League)
class LeagueAdmin(CoreAdmin):
    form = LeagueForm
    list_display = ("name", "association", "sport", "default_method", "pages")
    search_fields = ("name", "association")
    actions = ("tie_to_schools",)
    fieldsets = (
        (None, {"fields": ("name", "slug", "association", "sport", "time_zone")}),
        ("Public pages", {"fields": ("default_method", "hidden_methods", "division_order")}),
        (
            "Elo",
            {
                "classes": ("collapse",),
                "description": "The defaults suit most leagues. A change reruns every season.",
                "fields": ("elo_cap", "elo_k", "elo_divisor", "elo_carry_over"),
            },
        ),
        (
            "RPI",
            {
                "classes": ("collapse",),
                "description": "Three weights that add up to 1, and what a game counts for by its site.",
                "fields": ("rpi_own", "rpi_opponents", "rpi_second_opponents", "rpi_road_win", "rpi_home_win"),
            },
        ),
    )

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Only the sport and the rules can move a rating."""
        stored = League.objects.filter(pk=obj.pk).first()
        if stored is None or (stored.sport, stored.rules) != (obj.sport, obj.rules):
            super().save_model(request, obj, form, change)
        else:
            touch()  # other leagues' pages name it too
            obj.save()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[League]) -> None:
        delete_leagues(queryset)

    def get_prepopulated_fields(self, request: HttpRequest, obj: League | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ("name",)}

    @admin.display(description="Go to")
    def pages(self, league: League) -> str:
        return links(
            ("Games", list_url("game", league=league.pk)),
            ("Set-up", reverse("desk_season", args=[league.slug])),
            ("Public table", league.get_absolute_url()),
        )

    @admin.action(description="Tie teams of the same name to one school", permissions=["tie"])
    def tie_to_schools(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        self.message_user(request, f"Teams that now have a school and had none: {tie_schools(leagues):,}.")

    def has_tie_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["rankings.add_school", "rankings.change_team"])
