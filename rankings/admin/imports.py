"""Imports and feeds have their pages on the desk. Here an admin can make a league forget a choice of columns."""

from django.contrib import admin

from rankings.admin.base import UneditableAdmin
from rankings.models.imports import ColumnChoice


@admin.register(ColumnChoice)
class ColumnChoiceAdmin(UneditableAdmin):
    list_display = ["shape", "league", "columns"]
    list_filter = ["league"]
