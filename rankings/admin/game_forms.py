"""A game's own form and its row in the list. Both refuse what `save_games` would, and ask what the desk would."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import Any

from django import forms
from django.forms.models import construct_instance
from django.utils.safestring import SafeString

from rankings.admin.team_select import TeamField
from rankings.engine.sports import Sport
from rankings.models.game import Status
from rankings.models.league import League
from rankings.scores import wording
from rankings.scores.states import State, state_of
from rankings.scores.surprise import Doubt, doubts_about
from rankings.scores.write import check_games
from rankings.web.records.wording import names_in, was_and_now

SCORE_FIELDS = ("away_score", "home_score", "overtimes")
HIDDEN_FIELDS = ("seen_version", "questioned")


class QuickInput(forms.TextInput):
    """Drawn without a template. The list has hundreds of these, which would take half its time."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        given = {"type": self.input_type, "name": name, "value": self.format_value(value) or ""}
        every = self.build_attrs(self.attrs, attrs) | given
        drawn = " ".join(f'{key}="{escape(str(text))}"' for key, text in every.items())
        return SafeString(f"<input {drawn}>")


class QuickHiddenInput(QuickInput):
    input_type = "hidden"


class ScoreField(forms.IntegerField):
    """Without limits of its own, so that the league's rules explain what is wrong."""

    widget = QuickInput({"inputmode": "numeric", "autocomplete": "off", "class": "score"})
    hidden_widget = QuickHiddenInput
    default_error_messages = {"invalid": "Enter a whole number."}


class CheckedGameForm(forms.ModelForm):
    seen_version = forms.IntegerField(widget=QuickHiddenInput, required=False)
    questioned = forms.CharField(widget=QuickHiddenInput, required=False)  # the score that was last asked about
    away_score = ScoreField(label="Away score", required=False)
    home_score = ScoreField(label="Home score", required=False)
    overtimes = ScoreField(label="Overtimes", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen_version"] = self.instance.version
        self.stored: State | None = state_of(self.instance) if self.instance.pk else None

    def clean_overtimes(self) -> int:
        return self.cleaned_data["overtimes"] or 0

    def _post_clean(self) -> None:
        """In place of the model's checks, whose messages name database constraints. `check_forms` makes ours."""
        if not self.errors:
            game = construct_instance(self, self.instance, self._meta.fields)
            was_final = self.stored and self.stored["status"] == Status.FINAL
            if was_final and game.status == Status.FINAL and game.home_score is game.away_score is None:
                game.status, game.overtimes, game.shootout_winner = Status.SCHEDULED, 0, ""  # the result is taken back

    def refuse_to_overwrite(self) -> None:
        stored, typed = self.stored, state_of(self.instance)
        if stored in (None, typed) or self.cleaned_data["seen_version"] == self.instance.version:
            return
        theirs, yours = was_and_now(stored, typed, names_in([stored, typed]), self.instance.season.league.sport_rules)
        self._refuse_once(
            f"Someone else changed this game while you had it open. Theirs: {theirs}. Yours: {yours}. "
            "Save again to replace theirs.",
            "seen_version",
            self.instance.version,
        )

    def has_unquestioned_score(self) -> bool:
        stored = self.stored and _score_in(self.stored)
        return _score_in(state_of(self.instance)) not in (stored, self.cleaned_data["questioned"])

    def question(self, doubt: Doubt, sport: Sport) -> None:
        game = self.instance
        names = {team.pk: team.name for team in (game.home, game.away)}
        question = wording.question(game, doubt, names, sport)
        self._refuse_once(f"{question} Correct it, or save again to keep it.", "questioned", _score_in(state_of(game)))

    def _refuse_once(self, message: str, field: str, value: object) -> None:
        """The page comes back with this value in a hidden field, which lets the next save through."""
        self.add_error(None, message)
        self.data = dict(self.data.items()) | {self.add_prefix(field): value}


def _score_in(state: State) -> str:
    return f"{state['away_score']}-{state['home_score']}"


def check_forms(league: League, game_forms: Sequence[CheckedGameForm]) -> None:
    form_of = {id(form.instance): form for form in game_forms}
    for problem in check_games(league, [form.instance for form in game_forms]):
        form_of[id(problem.game)].add_error(None, problem.message)
    for form in game_forms:
        if not form.errors:
            form.refuse_to_overwrite()
    new_scores = [form.instance for form in game_forms if not form.errors and form.has_unquestioned_score()]
    for game, doubt in doubts_about(new_scores, league.sport_rules):
        form_of[id(game)].question(doubt, league.sport_rules)


class GameForm(CheckedGameForm):
    home = TeamField(label="Home team")
    away = TeamField(label="Away team")
    league_id: int | None = None  # for a new game, the league that the list showed

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for side in ("home", "away"):
            widget: Any = self.fields[side].widget
            widget.league_id = self.instance.season.league_id if self.instance.pk else self.league_id

    def _post_clean(self) -> None:
        super()._post_clean()
        if not self.errors:
            check_forms(self.instance.season.league if self.stored else self.instance.home.league, [self])


class ScoreRowForm(CheckedGameForm):
    """Only a row that was typed in is checked or saved, so an old page cannot undo what others did to the rest."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.empty_permitted = True
        self.initial["id"] = self.instance.pk
        self.initial["overtimes"] = self.instance.overtimes or None
        about = f": {self.instance}" if self.instance.pk else ""
        for name in SCORE_FIELDS:
            field = self.fields[name]
            field.show_hidden_initial = True
            field.widget.attrs["aria-label"] = f"{field.label}{about}"

    def has_changed(self) -> bool:
        return any(name in SCORE_FIELDS for name in self.changed_data)

    def _post_clean(self) -> None:
        if self.stored:
            super()._post_clean()
        else:
            self.add_error(None, "Someone else deleted a game whose score you typed. Save again to keep the rest.")


class ScoreRows(forms.BaseModelFormSet):
    def add_fields(self, form: Any, index: int | None) -> None:
        """Django's own field for the id would fetch each game again."""
        form.fields["id"] = forms.IntegerField(widget=QuickHiddenInput, required=False)

    def typed_by_league(self) -> list[tuple[League, list[ScoreRowForm]]]:
        """The rows that were typed in and are valid so far."""
        rows: dict[League, list[Any]] = defaultdict(list)
        for form in self.forms:
            if not form.errors and form.has_changed():
                rows[form.instance.season.league].append(form)
        return sorted(rows.items(), key=lambda each: each[0].pk)

    def clean(self) -> None:
        for league, rows in self.typed_by_league():
            check_forms(league, rows)


class RefusedRows:
    """Stands in for the class of some rows, so that Django's view shows them and does not check them all again."""

    def __init__(self, rows: ScoreRows) -> None:
        self.rows, self.get_default_prefix = rows, rows.get_default_prefix

    def __call__(self, *args: Any, **kwargs: Any) -> ScoreRows:
        return self.rows
