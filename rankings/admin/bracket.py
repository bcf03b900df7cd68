"""Brackets in the admin."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from rankings.admin.bracket_form import BracketForm
from rankings.admin.deleting import CountingAdmin
from rankings.admin.marking import MarkingAdmin
from rankings.models.bracket import Bracket
from rankings.models.game import pairing
from rankings.models.season import Season
from rankings.publishing.tournament import Tournament
from rankings.scores.brackets import save_bracket


@admin.register(Bracket)
class BracketAdmin(CountingAdmin, MarkingAdmin):
    form = BracketForm
    list_display = ["name", "season", "start"]
    list_filter = ["season__league"]
    list_select_related = ["season__league"]
    search_fields = ["name"]
    fieldsets = [
        (None, {"fields": ["season", "name", "start", "end", "progress"]}),
        ("From a ranking", {"fields": ["size", "method", "division", "conference", "regions", "play_ins"]}),
        ("Or by hand", {"fields": ["draw"]}),
        ("Format", {"fields": ["hosted_rounds", "games_per_round"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Bracket | None = None) -> list[str]:
        return ["season", "progress"] if obj else ["progress"]

    def get_fieldsets(self, request: HttpRequest, obj: Bracket | None = None) -> Any:
        """Someone who may only look gets the stored facts, as the rest exists only in the form."""
        return self.fieldsets if obj is None or self.has_change_permission(request, obj) else self.fieldsets[:1]

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        seasons = Season.objects.select_related("league").order_by("league__name", "-start")
        return super().formfield_for_foreignkey(db_field, request, queryset=seasons, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        save_bracket(obj, form.lines)

    def progress(self, bracket: Bracket) -> str:
        tournament = Tournament.as_of(bracket) if bracket.pk else None
        if tournament is None:
            return "The bracket fills in by itself from games whose stage is Postseason."
        passed_over = format_html_join(
            "",
            '<br>Left out, as its stage is not Postseason: <a href="{}">{}</a>',
            ((reverse("admin:rankings_game_change", args=[game.pk]), game) for game in tournament.passed_over),
        )
        names = dict(bracket.entries.values_list("team", "team__name"))
        entered = [{game.home_id, game.away_id} for game in tournament.passed_over]
        missing = [pair for pair in tournament.pairings() if {pair.home_id, pair.away_id} not in entered]
        to_enter = format_html_join(
            "",
            "<br>To enter as a postseason game: {}",
            ((pairing(names[away], names[home], neutral),) for home, away, neutral in missing),
        )
        played, games = len(tournament.progress.winners), len(tournament.entries) - 1
        return format_html("{} of {} games played.{}{}", played, games, passed_over, to_enter)
