"""The form for a bracket, whose teams are either typed or taken from a ranking."""

from typing import Any

from django import forms

from rankings.engine.draw import PLAY_IN
from rankings.models.bracket import MOST_ENTRIES, MOST_ROUNDS, Bracket
from rankings.models.league import method_choices
from rankings.models.season import Season
from rankings.scores.brackets import Line, check_lines, ranked_lines
from rankings.scores.draw_text import read_draw, write_draw

LONGEST_DRAW = 100 * MOST_ENTRIES  # characters
NAMED_ROUNDS = 6
EARLIER = NAMED_ROUNDS + 1  # its box stands for every round before those
ROUNDS = [
    (PLAY_IN, "Play-in games"),
    (EARLIER, "Earlier rounds"),
    *((round, f"Round of {2**round}") for round in range(NAMED_ROUNDS, 3, -1)),
    (3, "Quarterfinals"),
    (2, "Semifinals"),
    (1, "Final"),
]


class BracketForm(forms.ModelForm):
    draw = forms.CharField(
        label="Teams",
        required=False,
        max_length=LONGEST_DRAW,
        widget=forms.Textarea(attrs={"rows": 18, "cols": 50, "placeholder": "East:\n1. Ash\n2. Birch\n\nWest:\n1. …"}),
        help_text="One team a line, best first, with or without its seed. Top seeds get any byes, and teams with the "
        "same seed play in for it. A line such as “East:” starts a region. Region winners meet like seeds, in the "
        "order listed: of four, the first meets the last.",
    )
    size = forms.IntegerField(
        label="Number of teams",
        required=False,
        min_value=2,
        max_value=MOST_ENTRIES,
        help_text="Fill this in to take the best teams as of the eve of the first day. They replace any list below, "
        "which you can then edit.",
    )
    method = forms.ChoiceField(label="Ranking", required=False, choices=[("", "The league's own"), *method_choices()])
    division = forms.CharField(required=False, help_text="Empty for all.")
    conference = forms.CharField(required=False, help_text="Empty for all.")
    regions = forms.CharField(required=False, max_length=2000, help_text="Names with commas between, or empty.")
    play_ins = forms.IntegerField(
        label="Play-in games", required=False, min_value=0, help_text="The last teams in play for the last seeds."
    )
    hosted_rounds = forms.TypedMultipleChoiceField(
        label="The better seed hosts",
        required=False,
        choices=ROUNDS,
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        help_text="Other rounds are at a neutral site. With byes, a round goes by the size it would have without them. "
        "Once a game is on the schedule, its own site is used.",
    )

    class Meta:
        model = Bracket
        fields = ["season", "name", "start", "end", "hosted_rounds", "games_per_round"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lines: list[Line] = []
        if self.instance.pk:
            self.initial["draw"] = write_draw(self.instance.entries.select_related("team"))

    def clean_hosted_rounds(self) -> list[int]:
        ticked = self.cleaned_data["hosted_rounds"]
        return sorted({*ticked, *(range(EARLIER, MOST_ROUNDS + 1) if EARLIER in ticked else ())})

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            season = given.get("season") or self.instance.season
            if given["size"] and not season.start <= given["start"] <= season.end:
                return given  # the model's own check explains
            if not given["size"] and not given["draw"]:
                raise forms.ValidationError("Give a number of teams to take from a ranking, or list the teams.")
            self.lines = self._from_ranking(season) if given["size"] else read_draw(season.league, given["draw"])
            check_lines(season, self.lines, given["games_per_round"])
        return given

    def _from_ranking(self, season: Season) -> list[Line]:
        given = self.cleaned_data
        regions = list(dict.fromkeys(filter(None, map(str.strip, given["regions"].split(",")))))
        among = {"division": given["division"], "conference": given["conference"]}
        play_ins = given["play_ins"] or 0
        return ranked_lines(season, given["start"], given["size"], given["method"], regions, play_ins, **among)
