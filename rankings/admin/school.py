"""Schools. A team is given its school on the team's own page."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from rankings.admin.base import CoreAdmin, links
from rankings.models.team import School


@admin.register(School)
class SchoolAdmin(CoreAdmin):
    fields = ("name", "slug", "its_teams")
    readonly_fields = ("its_teams",)
    list_display = ("name", "its_teams")
    search_fields = ("name",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[School]:
        return super().get_queryset(request).prefetch_related("teams__league")

    def get_prepopulated_fields(self, request: HttpRequest, obj: School | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ("name",)}

    @admin.display(description="Teams")
    def its_teams(self, school: School) -> str:
        teams = school.teams.all() if school.pk else []
        pages = [(team.league.name, reverse("admin:rankings_team_change", args=[team.pk])) for team in teams]
        return links(*pages) or "None yet. Choose this school on a team’s page."
