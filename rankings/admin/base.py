"""What the pages for leagues, seasons, teams, schools and games share."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db import models
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rankings.admin.deleting import CountingAdmin
from rankings.admin.marking import MarkingAdmin
from rankings.admin.writing import explaining_refusals
from rankings.models.league import League
from rankings.web.kit.links import add_query, quick_url

admin.site.index_title = "Admin"
admin.site.enable_nav_sidebar = False  # the lists need the room, and the header links to each


def links(*pairs: tuple[str, str]) -> str:
    return format_html_join(" ", '<a class="aside" href="{1}">{0}</a>', pairs)


def list_url(model: str, **filters: int) -> str:
    return add_query(quick_url(f"admin:rankings_{model}_changelist"), **filters)


class CoreAdmin(CountingAdmin, MarkingAdmin):
    show_facets = admin.ShowFacets.NEVER
    list_max_show_all = 100  # more rows would post more fields than Django accepts
    # The browser's own pickers suit a phone, and need no script.
    formfield_overrides = {
        models.DateField: {"widget": forms.DateInput({"type": "date"})},
        models.TimeField: {"widget": forms.TimeInput({"type": "time"})},
    }

    changelist_view = explaining_refusals(admin.ModelAdmin.changelist_view)
    changeform_view = explaining_refusals(admin.ModelAdmin.changeform_view)
    delete_view = explaining_refusals(admin.ModelAdmin.delete_view)

    def action_checkbox(self, obj: models.Model) -> SafeString:
        """Django's own draws a template for each row."""
        box = '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="Select {}">'
        return format_html(box, ACTION_CHECKBOX_NAME, obj.pk, str(obj))

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and db_field.name == "league":
            field.widget = field.widget.widget  # without the icons that edit the league in a pop-up
        return field


class UneditableAdmin(admin.ModelAdmin):
    """For rows that only the site itself writes."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class StaysInLeagueForm(forms.ModelForm):
    """A disabled field, unlike a read-only one, still takes part in the checks for uniqueness."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if league := self.fields.get("league"):
            league.disabled = bool(self.instance.pk)
            if not self.instance.pk and League.objects.count() == 1:
                league.initial = League.objects.first()
