"""The forms that start a league and a season."""

from typing import Any

from django import forms
from django.utils.text import slugify

from rankings.desk.setup.long_form import MOST_TEAMS
from rankings.models.league import RESERVED_SLUGS, League
from rankings.models.season import Season
from rankings.models.team import NAME_LENGTH, free_slug
from rankings.web.kit.long_select import LongSelect

DATE = forms.DateInput({"type": "date"})
SLUG_LENGTH = 45  # leaves room for a number within the field's 50


class LeagueForm(forms.ModelForm):
    start = forms.DateField(label="First day of the season", widget=DATE, required=False)
    end = forms.DateField(
        label="Last day, play-offs included",
        widget=DATE,
        required=False,
        help_text="Leave both days empty if you will import a file of games. Its dates then make the seasons.",
    )
    season: Season | None = None

    class Meta:
        model = League
        fields = ("name", "sport", "time_zone")
        widgets = {"time_zone": LongSelect}
        help_texts = {"name": "A league is one sport, such as “Metro Girls Basketball”."}

    def clean(self) -> None:
        start, end = self.cleaned_data.get("start"), self.cleaned_data.get("end")
        if start and end:
            if end < start:
                raise forms.ValidationError("A season cannot end before it starts.")
            self.season = Season(league_id=-1, year=end.year, start=start, end=end)  # a league with no other season
            self.season.full_clean(exclude=["league", "year"])
        elif (start or end) and not self.errors:
            raise forms.ValidationError("Enter both the first day and the last, or neither.")

    def save(self, commit: bool = True) -> League:
        taken = RESERVED_SLUGS | set(League.objects.values_list("slug", flat=True))
        self.instance.slug = free_slug(slugify(self.instance.name)[:SLUG_LENGTH] or self.instance.sport, taken)
        return super().save(commit)


class TeamListForm(forms.ModelForm):
    """What the page of a season's teams has besides its rows."""

    new_teams = forms.CharField(
        label="Add teams", required=False, widget=forms.Textarea({"rows": 3}), help_text="One name a line."
    )

    class Meta:
        model = Season
        fields: tuple[str, ...] = ("has_team_list",)
        labels = {"has_team_list": "The team list is complete"}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""

    def clean_new_teams(self) -> list[str]:
        names = [line.strip() for line in self.cleaned_data["new_teams"].splitlines() if line.strip()]
        if len(names) > MOST_TEAMS:
            raise forms.ValidationError(f"Add up to {MOST_TEAMS:,} teams.")
        for name in names:
            if len(name) > NAME_LENGTH:
                raise forms.ValidationError(f"“{name[:30]}…” is longer than {NAME_LENGTH} characters.")
            if "\t" in name:
                raise forms.ValidationError("Enter names only. To paste several columns, use Import.")
        return names


class NewSeasonForm(TeamListForm):
    class Meta(TeamListForm.Meta):
        fields = ("year", "start", "end", "has_team_list")
        widgets = {"start": DATE, "end": DATE}

    def clean_year(self) -> Any:
        if self.instance.league.seasons.filter(year=self.cleaned_data["year"]).exists():
            raise forms.ValidationError("This league already has a season of that year.")
        return self.cleaned_data["year"]
