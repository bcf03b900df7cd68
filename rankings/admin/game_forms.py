"""A game's own form and its row in the list. Both refuse what `save_games` would, as form errors."""

from typing import Any

from django import forms
from django.forms.models import construct_instance
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rankings.admin.team_select import TeamField
from rankings.models.game import Status
from rankings.scores.states import state_of
from rankings.scores.write import check_games
from rankings.web.records.wording import names_in, was_and_now

SCORE_FIELDS = ("away_score", "home_score", "overtimes")


class QuickInput(forms.TextInput):
    """Drawn without a template. The list has hundreds of these, which would take half its time."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        named = {"type": self.input_type, "name": name, "value": self.format_value(value)}
        return format_html("<input{}>", flatatt(self.build_attrs(self.attrs, attrs) | named))


class QuickHiddenInput(QuickInput):
    input_type = "hidden"


class ScoreField(forms.IntegerField):
    """Without limits of its own, so that the league's rules explain what is wrong."""

    widget = QuickInput({"inputmode": "numeric", "autocomplete": "off", "class": "score"})
    hidden_widget = QuickHiddenInput
    default_error_messages = {"invalid": "Enter a whole number."}


class CheckedGameForm(forms.ModelForm):
    seen_version = forms.IntegerField(widget=QuickHiddenInput, required=False)
    away_score = ScoreField(label="Away score", required=False)
    home_score = ScoreField(label="Home score", required=False)
    overtimes = ScoreField(label="Overtimes", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen_version"] = self.instance.version

    def clean_overtimes(self) -> int:
        return self.cleaned_data["overtimes"] or 0

    def _post_clean(self) -> None:
        """In place of the model's checks, whose messages name database constraints."""
        if self.errors:
            return
        game, stored = self.instance, state_of(self.instance) if self.instance.pk else None
        league = game.season.league if stored else self.cleaned_data["home"].league
        construct_instance(self, game, self._meta.fields)
        if stored and game.status == Status.FINAL == stored["status"] and game.home_score is game.away_score is None:
            game.status, game.overtimes, game.shootout_winner = Status.SCHEDULED, 0, ""  # the result is taken back
        for problem in check_games(league, [game]):
            self.add_error(None, problem.message)
        if stored and not self.errors and self.cleaned_data["seen_version"] != game.version:
            self._refuse_to_overwrite(stored)

    def _refuse_to_overwrite(self, stored: dict[str, Any]) -> None:
        typed = state_of(self.instance)
        if typed == stored:
            return
        theirs, yours = was_and_now(stored, typed, names_in([stored, typed]), self.instance.season.league.sport_rules)
        self.add_error(
            None,
            f"Someone else changed this game while you had it open. Theirs: {theirs}. Yours: {yours}. "
            "Save again to replace theirs.",
        )
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[self.add_prefix("seen_version")] = self.instance.version


class GameForm(CheckedGameForm):
    home = TeamField(label="Home team")
    away = TeamField(label="Away team")
    league_id: int | None = None  # for a new game, the league that the list showed

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for side in ("home", "away"):
            widget: Any = self.fields[side].widget
            widget.league_id = self.instance.season.league_id if self.instance.pk else self.league_id


class ScoreRowForm(CheckedGameForm):
    """Only a row that was typed in is checked or saved, so an old page cannot undo what others did to the rest."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.empty_permitted = True
        self.initial["overtimes"] = self.instance.overtimes or None
        for name in SCORE_FIELDS:
            field = self.fields[name]
            field.show_hidden_initial = True
            field.widget.attrs["aria-label"] = f"{field.label}: {self.instance}" if self.instance.pk else field.label

    def has_changed(self) -> bool:
        return any(name in SCORE_FIELDS for name in self.changed_data)

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and self.has_changed() and not self.instance.pk:
            self.errors.clear()
            self.add_error(None, "Someone else deleted a game whose score you typed. Save again to keep the rest.")

    def _post_clean(self) -> None:
        if self.instance.pk:
            super()._post_clean()
