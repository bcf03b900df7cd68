"""Who has access to a league: inviting them, and withdrawing it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from rankings.desk.access import admin_required, is_admin, require
from rankings.desk.team_field import TeamChoiceField
from rankings.models.league import League
from rankings.models.people import Coach
from rankings.scores.invitations import LIFETIME, invite
from rankings.web.kit.columns import TextColumn
from rankings.web.kit.numbers import day
from rankings.web.kit.tables import Table

BUTTON = '<button class="small secondary" name="withdraw" value="{}-{}" aria-label="Withdraw {}">Withdraw</button>'


class InviteForm(forms.Form):
    role = forms.ChoiceField(
        choices={
            "coach": "Coach: reports one team’s scores",
            "scorekeeper": "Scorekeeper: enters any score in this league",
        },
        widget=forms.RadioSelect,
        initial="coach",
    )
    team = TeamChoiceField(label="The coach’s team", required=False)
    label = forms.CharField(label="Who it is for", max_length=100, required=False, help_text="A reminder for you.")

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data, label_suffix="")
        teams = league.teams.filter(memberships__rated=True).distinct()
        self.fields["team"].queryset = teams  # type: ignore[attr-defined]

    def clean(self) -> None:
        role, team = self.cleaned_data.get("role"), self.cleaned_data.get("team")
        if role == "coach" and not team and "team" not in self.errors:
            self.add_error("team", "Choose the team.")
        if role == "scorekeeper" and team:
            self.add_error("team", "A scorekeeper has the whole league. Clear the team, or invite a coach.")


class PeopleTable(Table):
    who = TextColumn("Who", note="note")
    role = TextColumn("Role")
    withdraw = TextColumn("Access", orderable=False)


@admin_required("add_invitation")
def people(request: HttpRequest, league: League) -> HttpResponse:
    if "withdraw" in request.POST:
        return _withdraw(request, league)
    form, made = InviteForm(request.POST if request.method == "POST" else None, league), {}
    if form.is_valid():
        invitation, token = invite(league, form.cleaned_data["team"], form.cleaned_data["label"])
        made = {"invitation": invitation, "link": request.build_absolute_uri(reverse("invitation", args=[token]))}
        form = InviteForm(None, league)
    table = PeopleTable(_rows(league), empty_text="Nobody has been invited yet.")
    context = {"league": league, "form": form, "table": table, "days": LIFETIME.days, **made}
    return render(request, "desk/people/roster.html", context)


def _grants(league: League) -> dict[str, QuerySet[Any]]:
    return {
        "scorekeeper": league.scorekeepers.select_related("user").order_by("user__username"),
        "coach": Coach.objects.filter(team__league=league).select_related("user", "team").order_by("team__name"),
        "invitation": league.invitations.open().select_related("team").order_by("pk"),
    }


def _rows(league: League) -> list[dict[str, str]]:
    rows = []
    for kind, grants in _grants(league).items():
        for grant in grants:
            if kind == "invitation":
                who, note = grant.label or "Someone", f"Invited. The link lasts until {day(grant.expires_at)}"
            else:
                who, note = grant.user.get_username(), grant.user.email
            role = f"Coach of {team}" if (team := getattr(grant, "team", None)) else "Scorekeeper"
            rows.append({"who": who, "note": note, "role": role, "withdraw": format_html(BUTTON, kind, grant.pk, who)})
    return rows


def _withdraw(request: HttpRequest, league: League) -> HttpResponse:
    kind, _, number = request.POST["withdraw"].partition("-")
    grants = _grants(league)
    if kind not in grants:
        raise BadRequest("That is not something that can be withdrawn.")
    require(is_admin(request.user, f"delete_{kind}"))
    for grant in grants[kind]:
        if str(grant.pk) == number:
            grant.delete()
            messages.success(request, f"Withdrawn: {grant}.")
    return redirect("desk_people", league.slug)
