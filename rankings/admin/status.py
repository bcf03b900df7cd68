"""Updates that are waiting or have failed."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rankings.admin.base import UneditableAdmin
from rankings.models.publication import StaleMark


@admin.register(StaleMark)
class PendingUpdateAdmin(UneditableAdmin):
    """Read only: the site retries by itself, and a row leaves when its work is published."""

    list_display = ("league", "kind", "created_at", "failed_at", "failure")
    list_display_links = None
    list_select_related = ("league",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
