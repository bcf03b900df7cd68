"""Uploading other people's rankings and forecasts, and seeing what in them did not match."""

import datetime as dt
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from rankings.admin.marking import MarkingAdmin
from rankings.engine.weeks import WEEK
from rankings.formats.limits import check_bytes
from rankings.formats.outside import read_forecasts, read_ranking
from rankings.formats.problems import BadFile
from rankings.models.outside import SOURCE_LENGTH, OutsideForecasts, OutsideRanking
from rankings.publishing.outside import PRESEASON, unknown_names, unmatched_rows, unranked_names
from rankings.scores.outside import fill


class UploadForm(forms.ModelForm):
    file_help = ""
    file = forms.FileField()
    url = forms.URLField(
        label="Link to the source", assume_scheme="https", help_text="Shown to readers beside the source's name."
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "file" in self.fields:
            self.fields["file"].required = not self.instance.pk
            self.fields["file"].help_text = self.file_help

    def clean(self) -> dict[str, Any] | None:
        if upload := self.cleaned_data.get("file"):
            try:
                check_bytes(upload.size)
                self.load(upload.read())
            except BadFile as error:
                raise forms.ValidationError({"file": error.problems}) from None
        return super().clean()

    def load(self, data: bytes) -> None:
        raise NotImplementedError


class RankingForm(UploadForm):
    file_help = "CSV or XLSX with a team column and a rank or rating column. With neither, the rows' order is the rank."

    def load(self, data: bytes) -> None:
        self.instance.ranks = read_ranking(data)

    def clean_date(self) -> dt.date:
        """A ranking for a date far from any season would be saved and never shown."""
        league, date = self.cleaned_data.get("league"), self.cleaned_data["date"]
        if league and not any(each.start - PRESEASON <= date <= each.end + WEEK for each in league.seasons.all()):
            raise forms.ValidationError(f"{date} is not in or near any season of {league}.")
        return date


class ForecastsForm(UploadForm):
    file_help = "CSV or XLSX: date, home, away, source, and home_margin or home_win_probability or both."
    source = forms.CharField(required=False, max_length=SOURCE_LENGTH, help_text="If the file has no source column.")

    def load(self, data: bytes) -> None:
        fill(self.instance, read_forecasts(data, self.cleaned_data.get("source", "")))


class UploadAdmin(MarkingAdmin):
    list_filter = ("league",)
    list_select_related = ("league",)
    readonly_fields = ("unmatched",)

    def lost(self, upload: Any) -> dict[str, list[str]]:
        raise NotImplementedError

    @admin.display(description="Not matched")
    def unmatched(self, upload: Any) -> str:
        return (
            render_to_string("accuracy/unmatched.html", self.lost(upload)) if upload.pk else "Listed once it is saved."
        )

    def response_add(self, request: HttpRequest, obj: Model, post_url_continue: str | None = None) -> HttpResponse:
        return self._show_losses(request, obj) or super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Model) -> HttpResponse:
        return (request.FILES and self._show_losses(request, obj)) or super().response_change(request, obj)

    def _show_losses(self, request: HttpRequest, upload: Model) -> HttpResponse | None:
        if not any(self.lost(upload).values()):
            return None
        messages.warning(request, f"{upload} is saved, but part of it matches no team or game. See the list below.")
        return redirect(f"admin:rankings_{self.opts.model_name}_change", upload.pk)


@admin.register(OutsideRanking)
class OutsideRankingAdmin(UploadAdmin):
    form = RankingForm
    fields = ("league", "source", "date", "url", "file", "unmatched")
    list_display = ("source", "date", "league")

    def lost(self, upload: OutsideRanking) -> dict[str, list[str]]:
        return {"names": unranked_names(upload, upload.league.team_ids_by_name())}


@admin.register(OutsideForecasts)
class OutsideForecastsAdmin(UploadAdmin):
    form = ForecastsForm
    fields = ("league", "url", "file", "source", "unmatched")
    list_display = ("__str__", "league", "uploaded_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).defer("column_values")

    def lost(self, upload: OutsideForecasts) -> dict[str, list[str]]:
        return {"names": unknown_names(upload.names, upload.league.team_ids_by_name()), "rows": unmatched_rows(upload)}
