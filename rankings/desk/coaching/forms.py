"""A result as a coach tells it: our score, then theirs."""

from typing import Any

from django import forms

from rankings.desk.team_field import TeamChoiceField
from rankings.models.game import Game
from rankings.models.inbox import Ending
from rankings.models.team import Team
from rankings.scores.entry import UNPLAYED, Entry
from rankings.scores.rules import HIGHEST_SCORE, MOST_GAMES_A_DAY, MOST_OVERTIMES

# The coach's team stands in for the home side until the entry is turned to fit the game.
ENDINGS = {
    Ending.PLAYED: "Played to the end",
    Ending.HOME_SHOOTOUT: "Level, and we won the shoot-out",
    Ending.AWAY_SHOOTOUT: "Level, and they won the shoot-out",
    Ending.AWAY_FORFEIT: "They forfeited",
    Ending.HOME_FORFEIT: "We forfeited",
    Ending.REALLY_PLAYED: "2–0 or 1–0, really played",
    Ending.POSTPONED: "Postponed",
    Ending.CANCELLED: "Cancelled",
}


def score_field(label: str) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=HIGHEST_SCORE, widget=widget)


class ResultForm(forms.Form):
    ours = score_field("Our score")
    theirs = score_field("Their score")
    ending = forms.ChoiceField(label="How it ended", required=False)
    overtimes = forms.TypedChoiceField(
        choices=[(count, count or "None") for count in range(MOST_OVERTIMES + 1)],
        coerce=int,
        required=False,
    )

    def __init__(self, data: Any, team: Team, game: Game | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.team, self.stored, sport = team, game, team.league.sport_rules
        unfit = {Ending.HOME_SHOOTOUT, Ending.AWAY_SHOOTOUT} if sport.in_sets else set()
        unfit |= set() if sport.has_forfeit_scores else {Ending.REALLY_PLAYED}
        unfit |= set() if game else set(UNPLAYED)
        self.fields["ending"].choices = [each for each in ENDINGS.items() if each[0] not in unfit]  # type: ignore[attr-defined]
        self.fields["ours"].label = f"{team} ({sport.unit})"
        if game:
            self.fields["theirs"].label = f"{game.away if game.home_id == team.pk else game.home} ({sport.unit})"
        if sport.in_sets:
            del self.fields["overtimes"]
        self.is_ahead = bool(game and game.date > team.league.today())
        if self.is_ahead:
            choices = [(ending, label) for ending, label in ENDINGS.items() if ending in UNPLAYED]
            self.fields = {"ending": forms.ChoiceField(label="The game is", choices=choices)}

    def clean(self) -> None:
        typed = self.cleaned_data
        no_score = typed.get("ours") is None or typed.get("theirs") is None
        if not self.errors and no_score and typed["ending"] in (Ending.PLAYED, Ending.REALLY_PLAYED):
            raise forms.ValidationError("Enter both scores, or say how the game ended.")

    def game(self) -> Game:
        assert self.stored
        return self.stored

    def entry(self) -> Entry:
        typed = self.cleaned_data
        entry = Entry(typed.get("ours"), typed.get("theirs"), typed.get("overtimes") or 0, typed["ending"])
        return entry if self.game().home_id == self.team.pk else entry.from_other_side()


class UnscheduledForm(ResultForm):
    opponent = TeamChoiceField(help_text="If they are not listed, ask an admin to add them.")
    date = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    site = forms.ChoiceField(label="Where", choices={"home": "At home", "away": "Away", "neutral": "Neutral site"})
    number = forms.IntegerField(
        label="Game of the day", initial=1, min_value=1, max_value=MOST_GAMES_A_DAY, help_text="2 if you met twice."
    )

    field_order = ["opponent", "date", "site", "ours", "theirs", "ending", "overtimes", "number"]

    def __init__(self, data: Any, team: Team) -> None:
        super().__init__(data, team)
        self.fields["opponent"].queryset = team.league.teams.exclude(pk=team.pk)  # type: ignore[attr-defined]
        self.fields["date"].initial = team.league.today()

    def game(self) -> Game:
        typed = self.cleaned_data
        home, away = (typed["opponent"], self.team) if typed["site"] == "away" else (self.team, typed["opponent"])
        return Game(
            date=typed["date"], number=typed["number"], home=home, away=away, neutral=typed["site"] == "neutral"
        )
