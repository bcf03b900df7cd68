"""The checks on a team's page: no name means two teams, and no team is in another league's season."""

import datetime as dt
from typing import Any

from django import forms

from rankings.admin.base import StaysInLeagueForm
from rankings.models.game import Game
from rankings.models.season import Season
from rankings.models.team import name_key
from rankings.scores.teams import check_name_is_free


class TeamForm(StaysInLeagueForm):
    renamed_since = forms.TypedChoiceField(
        label="A new name applies from",
        coerce=dt.date.fromisoformat,
        required=False,
        help_text="Earlier seasons keep the old name. Old links and the old name in imports go on working.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seasons = Season.objects.filter(league=self.instance.league_id).order_by("-start")
        starts = [(season.start.isoformat(), season.label) for season in seasons]
        since: Any = self.fields["renamed_since"]
        since.choices = [(dt.date.max.isoformat(), "Next season"), *starts, ("", "The start (a spelling mistake)")]
        since.initial = starts[0][0] if starts else ""

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean(self) -> None:
        if (league := self.cleaned_data.get("league")) and (name := self.cleaned_data.get("name")):
            try:
                check_name_is_free(league.pk, name, self.instance.pk)
            except forms.ValidationError as error:
                self.add_error("name", error)


class TeamRows(forms.BaseInlineFormSet):
    """Rows that carry a name of the team. `fixed` is what a stored row cannot change."""

    fixed = ""

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        if form.instance.pk and self.fixed in form.fields:
            form.fields[self.fixed].disabled = True

    def clean(self) -> None:
        super().clean()
        for form in self.forms:
            if not (self.instance.league_id and form.is_valid() and form.has_changed()):
                continue
            try:
                if form.cleaned_data.get("DELETE"):
                    self.check_deletion(form.instance)
                else:
                    self.check_row(form.instance)
            except forms.ValidationError as error:
                if form.cleaned_data.get("DELETE"):
                    raise  # Django ignores the errors of a row that is being deleted
                form.add_error(None, error)

    def check_row(self, row: Any) -> None:
        if row.name:
            check_name_is_free(self.instance.league_id, row.name, self.instance.pk)

    def check_deletion(self, row: Any) -> None:
        raise NotImplementedError


class AliasRows(TeamRows):
    fixed = "name"

    def check_row(self, row: Any) -> None:
        super().check_row(row)
        others = [form.instance for form in self.forms if form.instance is not row]
        if name_key(row.name) in {name_key(other.name) for other in others}:
            raise forms.ValidationError(f"“{row.name}” is already listed. Case and spacing make no difference.")

    def check_deletion(self, row: Any) -> None:
        if row.key == name_key(self.instance.name):
            raise forms.ValidationError(f"“{row.name}” is the team’s own name, so it stays.")


class MembershipRows(TeamRows):
    fixed = "season"

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        if season := form.fields.get("season"):
            choices = [(form.instance.season_id, form.instance.season.label)] if season.disabled else self._seasons()
            season.widget = forms.Select(choices=choices)

    def _seasons(self) -> list[tuple[Any, str]]:
        seasons = Season.objects.select_related("league").order_by("-start")
        if self.instance.pk:
            seasons = seasons.filter(league=self.instance.league_id)
        return [
            ("", "Choose…"),
            *((season.pk, season.label if self.instance.pk else str(season)) for season in seasons),
        ]

    def check_row(self, row: Any) -> None:
        super().check_row(row)
        if row.season.league_id != self.instance.league_id:
            raise forms.ValidationError(f"{row.season} is a season of another league.")

    def check_deletion(self, row: Any) -> None:
        if row.pk and Game.objects.filter(season=row.season).of_team(self.instance.pk).exists():
            raise forms.ValidationError(
                f"The team has games in {row.season.label}. To keep it out of the ratings, untick “rated” instead."
            )
