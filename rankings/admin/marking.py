"""Makes every write in the admin reach the public pages."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Membership
from rankings.publishing.marks import touch
from rankings.scores.bulk import delete_rows
from rankings.scores.staleness import mark_season_stale, mark_stale, mark_teams_stale


def _mark_changed(row: Model) -> None:
    """Mark the ratings stale if this row can move them. Otherwise only refresh the pages that may show it."""
    if isinstance(row, League):
        touch()  # other leagues' pages name it too
        mark_stale(row.pk)
    elif isinstance(row, Season):
        mark_season_stale(row)
    elif isinstance(row, Membership):
        mark_teams_stale(row.season)
    else:
        touch(getattr(row, "league_id", None))


class MarkingAdmin(admin.ModelAdmin):
    """Covers the form, its inlines, edits in the list and deletes. A custom action marks what it changes itself."""

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        _mark_stored([obj])
        super().save_model(request, obj, form, change)
        _mark_changed(obj)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        _mark_stored(row.instance for row in formset.initial_forms if row.has_changed())
        for saved in formset.save():
            _mark_changed(saved)

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        self.delete_queryset(request, self.model._default_manager.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        for row in queryset:
            _mark_changed(row)
        delete_rows(self.model._default_manager.all(), [row.pk for row in queryset])


def _mark_stored(rows: Iterable[Model]) -> None:
    """A row that moves, such as a season to later dates, also affects the place that it leaves."""
    for row in rows:
        if row.pk and (stored := type(row)._default_manager.filter(pk=row.pk).first()):
            _mark_changed(stored)
