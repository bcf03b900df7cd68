"""Imports and feeds have their pages on the desk. Here an admin can make a league forget a choice of columns."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rankings.models.imports import ColumnChoice


@admin.register(ColumnChoice)
class ColumnChoiceAdmin(admin.ModelAdmin):
    list_display = ["shape", "league", "columns"]
    list_filter = ["league"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
