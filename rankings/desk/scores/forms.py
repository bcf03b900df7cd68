"""What the desk's two kinds of form send."""

from typing import Any

from django import forms

from rankings.desk.scores.shorthand import read_entry
from rankings.models.game import Stage
from rankings.models.team import NAME_LENGTH
from rankings.scores.entry import Entry
from rankings.scores.rules import MOST_GAMES_A_DAY
from rankings.web.kit.ids import LARGEST_ID

BOX_LENGTH = 12  # room for "100 10ot so"


class BoxesForm(forms.Form):
    away_score = forms.CharField(required=False, max_length=BOX_LENGTH)
    home_score = forms.CharField(required=False, max_length=BOX_LENGTH)
    action = forms.CharField(required=False)
    # A question's buttons send an answer, and with it the action that raised the question.
    answer = forms.CharField(required=False)
    asked_action = forms.CharField(required=False)

    @property
    def pressed(self) -> str:
        return self.data.get("asked_action" if self.data.get("answer") else "action", "")

    @property
    def is_sure(self) -> bool:
        return self.cleaned_data["answer"] in ("swap", "keep")

    def entry(self) -> Entry:
        """Raises ValidationError for anything wrong with the form."""
        if not self.is_valid():
            raise forms.ValidationError(
                [f"{self[name].label}: {error}" for name, errors in self.errors.items() for error in errors]
            )
        typed: dict[str, Any] = self.cleaned_data
        entry = read_entry(typed["home_score"], typed["away_score"], self.pressed)
        return entry.with_scores_swapped() if typed["answer"] == "swap" else entry


class ScoreForm(BoxesForm):
    game = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    sides = forms.CharField()  # whose score each box held, in case the game's teams have changed since
    version = forms.IntegerField(min_value=1)
    newer_version = forms.IntegerField(required=False, min_value=1)

    @property
    def version_seen(self) -> int:
        typed = self.cleaned_data
        return (typed.get("answer") == "replace" and typed.get("newer_version")) or typed["version"]


class AddForm(BoxesForm):
    away = forms.CharField(label="Away team", max_length=NAME_LENGTH)
    home = forms.CharField(label="Home team", max_length=NAME_LENGTH)
    neutral = forms.BooleanField(required=False)
    stage = forms.ChoiceField(choices=Stage.choices, required=False)
    # Set by the answers to earlier questions.
    new_teams = forms.CharField(required=False)
    number = forms.IntegerField(required=False, min_value=1, max_value=MOST_GAMES_A_DAY)
