"""A season of a league."""

import datetime as dt
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Max, Min, Q

from rankings.formats.limits import FIRST_YEAR, LAST_YEAR
from rankings.formats.seasons import SHORTEST_OFF_SEASON
from rankings.models.league import League, between

LONGEST_SEASON = dt.timedelta(days=550)  # room for a season that was suspended and resumed


def season_as_of(seasons: Iterable["Season"], date: dt.date) -> "Season | None":
    """The latest season that had started by this date, or else the first one."""
    in_order = sorted(seasons, key=lambda season: season.start)
    return next((season for season in reversed(in_order) if season.start <= date), in_order[0] if in_order else None)


def current_season(league: League) -> "Season | None":
    return season_as_of(league.seasons.all(), league.today())


def season_for_game(seasons: Iterable["Season"], date: dt.date) -> "Season | None":
    """The season that holds this date or can stretch to it, as one made by an import ends at the file's last game."""

    def days_outside(season: Season) -> int:
        return max(season.start - date, date - season.end).days

    nearest = min(seasons, key=days_outside, default=None)
    if nearest is None or days_outside(nearest) >= SHORTEST_OFF_SEASON:
        return None
    return nearest if max(nearest.end, date) - min(nearest.start, date) <= LONGEST_SEASON else None


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    year = models.PositiveSmallIntegerField(
        validators=between(FIRST_YEAR, LAST_YEAR), help_text="A season that spans New Year is named for its last year."
    )
    start = models.DateField("first day")
    end = models.DateField("last day")
    has_team_list = models.BooleanField(
        "team list is complete",
        default=False,
        help_text="A team that is not on the list then comes in unrated, as an outside opponent.",
    )

    class Meta:
        ordering = ["league_id", "start"]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "year"],
                name="one_season_a_year",
                violation_error_message="This league already has a season of that year.",
            ),
            models.CheckConstraint(
                condition=Q(start__lte=F("end")),
                name="season_starts_before_it_ends",
                violation_error_message="A season cannot end before it starts.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.league} {self.label}"

    @property
    def label(self) -> str:
        spans_new_year = self.start.year == self.year - 1 and self.end.year == self.year
        return f"{self.year - 1}–{self.year % 100:02}" if spans_new_year else str(self.year)

    def team_names(self) -> dict[int, str]:
        """Every team of the league, by the name that it had this season if it was in it."""
        renamed = self.memberships.exclude(name="").values_list("team", "name")
        return dict(self.league.teams.order_by().values_list("pk", "name")) | dict(renamed)

    def clean(self) -> None:
        if not (self.start and self.end and self.league_id):
            return
        if not FIRST_YEAR <= self.start.year <= LAST_YEAR or self.end - self.start > LONGEST_SEASON:
            raise ValidationError(f"A season cannot run from {self.start} to {self.end}. Check the years.")
        # Each season opens from the final ratings of the one before, so an overlap would let a rating see the future.
        others = Season.objects.filter(league_id=self.league_id).exclude(pk=self.pk)
        if other := others.filter(start__lte=self.end, end__gte=self.start).first():
            raise ValidationError(
                f"{self.start} to {self.end} overlaps the {other.label} season ({other.start} to {other.end})."
            )
        if self.pk:
            games = self.games.aggregate(first=Min("date"), last=Max("date"))
            if games["first"] and (games["first"] < self.start or games["last"] > self.end):
                raise ValidationError(f"The season must include its games, from {games['first']} to {games['last']}.")
