"""What an import asks of the person making it."""

from copy import deepcopy
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.html import escape

from rankings.formats.chosen_columns import ROLES
from rankings.formats.limits import MAX_BYTES, MAX_ROWS, MEGABYTE, check_bytes
from rankings.formats.meetings import BOTH, ONCE
from rankings.formats.problems import BadFile
from rankings.models.imports import DATE_ORDERS, Feed
from rankings.models.season import FIRST_YEAR, LAST_YEAR
from rankings.models.team import NAME_LENGTH
from rankings.web.kit.long_select import LongSelect

FILE_TYPES = {"accept": ".csv,.tsv,.txt,.xlsx"}


def season_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=FIRST_YEAR, max_value=LAST_YEAR, **options)


class TableFileField(forms.FileField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=200, widget=forms.FileInput(FILE_TYPES), **options)

    def validate(self, value: UploadedFile | None) -> None:
        try:
            check_bytes((value.size or 0) if value else 0)
        except BadFile as error:
            raise forms.ValidationError(error.problems) from error


class UploadForm(forms.Form):
    file = TableFileField(
        label="Choose a file",
        help_text=f"CSV, TSV, XLSX or Massey's score text, up to {MAX_BYTES // MEGABYTE} MB and {MAX_ROWS:,} rows.",
    )
    pasted = forms.CharField(
        label="Or paste from a spreadsheet",
        required=False,
        strip=False,
        max_length=MEGABYTE // 2,
        widget=forms.Textarea({"rows": 6, "wrap": "off", "placeholder": "date, home, away, score"}),
    )
    teams = TableFileField(
        label="Team list (optional)", help_text="Columns: team, and any of season, conference, division and rated."
    )
    season = season_field(
        label="Season (optional)", required=False, help_text="The year it ends in. Empty lets the dates decide."
    )

    def __init__(self, data: Any = None, files: Any = None, *, games_only: bool) -> None:
        super().__init__(data, files, label_suffix="")
        if games_only:
            del self.fields["teams"]

    def clean(self) -> None:
        given = [name for name in ("file", "teams") if self.cleaned_data.get(name)]
        pasted = self.cleaned_data.get("pasted", "").strip()
        if pasted and "file" in given:
            raise forms.ValidationError("Choose a file or paste rows, not both.")
        if not pasted and not given and not self.errors:
            raise forms.ValidationError("Choose a file, or paste some rows.")

    def contents(self) -> dict[str, Any]:
        """An import's name and files. A team list by itself is the main file."""
        pasted = self.cleaned_data["pasted"]
        files = [("Pasted rows", pasted.encode())] if pasted.strip() else []
        files += [(file.name, file.read()) for name in ("file", "teams") if (file := self.cleaned_data.get(name))]
        return {"name": files[0][0], "data": files[0][1], "teams_data": files[1][1] if files[1:] else b""}


class AnswerForm(forms.Form):
    """One question about how to read a file."""

    FIELDS = {
        "date_order": forms.ChoiceField(label="Which comes first?", choices=DATE_ORDERS, widget=forms.RadioSelect),
        "season": season_field(label="Which season is it?", help_text="The year that the season ends in."),
        "team": forms.CharField(label="Whose games are these?", max_length=NAME_LENGTH),
        "repeats": forms.ChoiceField(
            label="What are these rows?",
            choices=[(ONCE, "The same game twice: count it once"), (BOTH, "Doubleheaders: count both games")],
            widget=forms.RadioSelect,
        ),
    }

    def __init__(self, data: Any, choice: str, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        self.fields[choice] = deepcopy(self.FIELDS[choice])

    def answers(self) -> dict[str, Any]:
        return self.cleaned_data


class ColumnsForm(forms.Form):
    def __init__(self, data: Any, sample: list[list[str]], chosen: dict[str, str]) -> None:
        super().__init__(data, label_suffix="")
        roles = {column: role for role, column in chosen.items()}
        for number, cells in enumerate(sample, 1):
            self.fields[f"column_{number}"] = forms.ChoiceField(
                label=f"Column {number}",
                help_text=escape(" · ".join(cells) or "Empty"),
                choices=[("", "Leave out"), *ROLES.items()],
                widget=LongSelect,
                required=False,
                initial=roles.get(str(number)),
            )

    def clean(self) -> None:
        roles = [role for role in self.cleaned_data.values() if role]
        if not roles:
            raise forms.ValidationError("Choose at least the date and the two teams.")
        if twice := next((role for role in roles if roles.count(role) > 1), None):
            raise forms.ValidationError(f"“{ROLES[twice]}” is chosen for two columns.")

    def answers(self) -> dict[str, Any]:
        return {"columns": {role: name.removeprefix("column_") for name, role in self.cleaned_data.items() if role}}


class FeedForm(forms.ModelForm):
    url = Feed._meta.get_field("url").formfield(assume_scheme="https")

    class Meta:
        model = Feed
        fields = ["url", "minutes", "season", "date_order", "enabled"]
