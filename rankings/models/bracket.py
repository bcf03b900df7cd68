"""A knockout tournament. Only the draw is kept here: its results are the season's postseason games."""

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse

from rankings.models.season import Season
from rankings.models.team import Team

MOST_ENTRIES = 512  # room for a whole state in one class; the cost of the odds grows with the square of this
MOST_ROUNDS = 16  # only a long stepladder comes near it
REGION_LENGTH = 60


class Bracket(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="brackets")
    name = models.CharField(max_length=100)
    slug = models.SlugField("address", max_length=100, editable=False)  # never changes, so links last
    start = models.DateField("first day", help_text="Postseason games from this day on fill the bracket.")
    end = models.DateField(
        "last day", null=True, blank=True, help_text="Only needed if these teams may meet again in a later tournament."
    )
    hosted_rounds = models.JSONField(default=list, blank=True)  # as engine.draw numbers them; the rest are neutral
    games_per_round = models.PositiveSmallIntegerField(
        "most games in a round",
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Usually empty. A limit (for each region) gives top seeds more byes: 14 teams with a limit of 4 "
        "gives the top four a double bye, and 1 makes a stepladder.",
    )
    odds_date = models.DateField(null=True, editable=False)  # of the ratings behind the entries' opening odds
    odds_are_final = models.BooleanField(default=False, editable=False)
    redrawn_on = models.DateField(null=True, editable=False)  # if that replaced odds which were final

    class Meta:
        ordering = ["-start", "name"]
        constraints = [models.UniqueConstraint(fields=["season", "slug"], name="one_bracket_an_address")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("bracket", args=[self.season.league.slug, self.season.year, self.slug])

    def clean(self) -> None:
        if not (self.season_id and self.start):
            return
        if not self.season.start <= self.start <= self.season.end:
            raise ValidationError(
                f"The first day must be within the season, from {self.season.start} to {self.season.end}. "
                "If the tournament comes after that, lengthen the season first."
            )
        if self.end and self.end < self.start:
            raise ValidationError("The last day cannot be before the first.")

    @property
    def league_id(self) -> int:
        return self.season.league_id


class Entry(models.Model):
    """A team's line in a draw. Teams that share a region and seed play in for it."""

    bracket = models.ForeignKey(Bracket, models.CASCADE, related_name="entries")
    team = models.ForeignKey(Team, models.CASCADE, related_name="bracket_entries")
    position = models.PositiveSmallIntegerField()  # regions are seeded against each other in the order they appear
    region = models.CharField(max_length=REGION_LENGTH, blank=True)
    seed = models.PositiveSmallIntegerField()
    opening_odds = models.JSONField(default=list)  # of the title, of reaching the final, and so on back

    class Meta:
        ordering = ["position"]
        verbose_name = "place in a bracket"
        verbose_name_plural = "places in brackets"
        constraints = [models.UniqueConstraint(fields=["bracket", "team"], name="team_once_a_bracket")]

    def __str__(self) -> str:
        return f"{self.region} {self.seed} {self.team}".strip()
