"""Merging two teams: choose them, see what would happen, confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rankings.desk.access import MERGE_TEAMS, admin_required
from rankings.desk.team_field import TeamChoiceField
from rankings.models.history import Source
from rankings.models.league import League
from rankings.scores.merge import Plan, merge_teams, plan_merge
from rankings.scores.write import Author, RefusedError


class PairForm(forms.Form):
    drop = TeamChoiceField(empty_label="Choose…", label="Merge this team")
    keep = TeamChoiceField(empty_label="Choose…", label="into this one, whose name stays")

    def __init__(self, league: League, data: Any = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        field: Any
        for field in self.fields.values():
            field.queryset = league.teams.all()

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["keep"] == self.cleaned_data["drop"]:
            raise forms.ValidationError("Choose two different teams.")


@admin_required(*MERGE_TEAMS)
def merge(request: HttpRequest, league: League) -> HttpResponse:
    chosen = {name: request.GET.get(name) for name in PairForm.base_fields}
    form = PairForm(league, chosen if all(chosen.values()) else None, initial=chosen)
    if not form.is_valid():
        return render(request, "desk/records/merge.html", {"league": league, "form": form})
    keep, drop = form.cleaned_data["keep"], form.cleaned_data["drop"]
    if request.method == "POST":
        author = Author(Source.MERGE, request.user, f"{drop} merged into {keep}")
        try:
            merge_teams(keep, drop, author, keep_past_names="keep_past_names" in request.POST)
        except RefusedError as error:
            plan = Plan(clashes=list(error.problems))
        else:
            messages.success(request, f"{drop} is now part of {keep}. Its old name and links still work.")
            return redirect("desk_merge", league.slug)
    else:
        plan = plan_merge(keep, drop)
    return render(request, "desk/records/merge_plan.html", {"league": league, "keep": keep, "drop": drop, "plan": plan})
