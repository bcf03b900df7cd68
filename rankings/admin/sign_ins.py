"""The wrong passwords that django-axes counts, in an admin's words."""

from typing import Any

from axes.models import AccessAttempt
from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from rankings.admin.base import UneditableAdmin

apps.get_app_config("axes").verbose_name = "Signing in"
AccessAttempt._meta.verbose_name, AccessAttempt._meta.verbose_name_plural = "failed sign-in", "failed sign-ins"


@admin.register(AccessAttempt)
class FailedSignInAdmin(UneditableAdmin):
    list_display = fields = ("username", "ip_address", "wrong_passwords", "attempt_time")
    search_fields = ("username", "ip_address")
    ordering = ("-attempt_time",)

    def wrong_passwords(self, attempt: AccessAttempt) -> int:
        return attempt.failures_since_start

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        rule = (
            f"{settings.AXES_FAILURE_LIMIT} wrong passwords lock an account for that address for "
            f"{settings.AXES_COOLOFF_TIME.seconds // 60} minutes. Delete the row to unlock it now."
        )
        return super().changelist_view(request, {"title": "Failed sign-ins", "subtitle": rule})
