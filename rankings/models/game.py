"""A game: the only fact that ratings are made from. Write them through `rankings.scores.write`."""

import datetime as dt
import math
from collections.abc import Iterable
from typing import Any, Self

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least
from django.urls import reverse

from rankings.engine.sports import Sport
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Team


class Status(models.TextChoices):
    SCHEDULED = "scheduled"
    FINAL = "final"
    POSTPONED = "postponed"
    CANCELLED = "cancelled"
    FORFEIT = "forfeit"


class Stage(models.TextChoices):
    REGULAR = "regular"
    POSTSEASON = "postseason"
    EXHIBITION = "exhibition"


class Side(models.TextChoices):
    HOME = "home"
    AWAY = "away"


DECIDED = (Status.FINAL, Status.FORFEIT)
Identity = tuple[dt.date, int, int, int]
WINNERS = {1: "home", -1: "away", 0: ""}


def pairing(away: object, home: object, neutral: bool) -> str:
    return f"{away} {'vs' if neutral else 'at'} {home}"


def identity_of(date: dt.date, number: int, one: int, other: int) -> Identity:
    """Seasons do not overlap, so the date names the season too."""
    return date, min(one, other), max(one, other), number


def outcome_of(
    sport: Sport,
    status: Any,
    home_score: Any,
    away_score: Any,
    forfeited_by: Any,
    shootout_winner: Any,
    really_played: Any,
) -> tuple[Any, Any]:
    """For a game, or arrays of them: 1 for a home win, -1 for an away win or else 0, and whether it was by forfeit.

    A missing score is NaN.
    """
    forfeit = status == "forfeit"
    by_score = 1 * (home_score > away_score) - (home_score < away_score)
    by_play = by_score + (by_score == 0) * _toward(shootout_winner)
    by_forfeit = forfeit | (really_played == 0) & sport.is_forfeit_score(home_score, away_score)
    return (forfeit == 0) * by_play - forfeit * _toward(forfeited_by), by_forfeit


def _toward(side: Any) -> Any:
    return 1 * (side == "home") - (side == "away")


def result_of(sport: Sport, *facts: Any) -> tuple[str, bool]:
    """From one game's `RESULT_FIELDS`: the winning side ("" for a tie or no result), and whether it won by forfeit."""
    outcome, by_forfeit = outcome_of(sport, *(math.nan if fact is None else fact for fact in facts))
    return WINNERS[outcome], by_forfeit


RESULT_FIELDS = ("status", "home_score", "away_score", "forfeited_by", "shootout_winner", "really_played")


class GameQuerySet(models.QuerySet["Game"]):
    def of_team(self, team_id: int) -> Self:
        return self.filter(Q(home_id=team_id) | Q(away_id=team_id))

    def of_teams(self, teams: Iterable[object]) -> Self:
        """Those of any of these teams, given as ids, as teams or as a query."""
        return self.filter(Q(home__in=teams) | Q(away__in=teams))

    def in_order(self) -> Self:
        return self.order_by("date", F("time").asc(nulls_last=True), "number", "pk")

    def results(self) -> Self:
        """The games that enter a record."""
        return self.filter(status__in=DECIDED).exclude(stage=Stage.EXHIBITION)

    def remaining_after(self, date: dt.date) -> Self:
        """The games that were still to be played on the evening of this date."""
        to_come = Q(status=Status.SCHEDULED) | Q(status__in=DECIDED, date__gt=date)
        return self.filter(to_come).exclude(stage=Stage.EXHIBITION)


class Game(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="games", db_index=False)
    date = models.DateField()
    time = models.TimeField(null=True, blank=True, help_text="The start, in the league's time zone.")
    number = models.PositiveSmallIntegerField("game of the day", default=1, help_text="2 for a doubleheader's second.")
    home = models.ForeignKey(Team, models.CASCADE, related_name="home_games")
    away = models.ForeignKey(Team, models.CASCADE, related_name="away_games")
    neutral = models.BooleanField("neutral site", default=False)
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.REGULAR)
    status = models.CharField(max_length=12, choices=Status, default=Status.SCHEDULED)
    home_score = models.PositiveSmallIntegerField(null=True, blank=True)
    away_score = models.PositiveSmallIntegerField(null=True, blank=True)
    overtimes = models.PositiveSmallIntegerField(default=0)
    forfeited_by = models.CharField(max_length=4, choices=Side, blank=True)
    shootout_winner = models.CharField("shoot-out winner", max_length=4, choices=Side, blank=True)
    best_of = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Volleyball: 1, 3 or 5. Empty lets the score tell."
    )
    really_played = models.BooleanField(
        default=False, help_text="In basketball and football, 2-0 and 1-0 count as forfeits unless this is ticked."
    )
    in_standings = models.BooleanField("counts in standings", default=True)
    version = models.PositiveIntegerField(default=0, editable=False)  # catches two people editing at once

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "season", "date", Least("home", "away"), Greatest("home", "away"), "number", name="game_entered_once"
            ),
            models.CheckConstraint(condition=~Q(home=F("away")), name="game_has_two_teams"),
            models.CheckConstraint(
                condition=Q(home_score__isnull=True, away_score__isnull=True) & ~Q(status=Status.FINAL)
                | Q(home_score__isnull=False, away_score__isnull=False, status__in=DECIDED),
                name="game_score_fits_status",
            ),
            models.CheckConstraint(
                condition=Q(status=Status.FORFEIT, forfeited_by__in=Side.values)
                | Q(forfeited_by="") & ~Q(status=Status.FORFEIT),
                name="forfeit_names_a_side",
            ),
        ]

    def __str__(self) -> str:
        return f"{pairing(self.away, self.home, self.neutral)}, {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.season.league.slug, self.pk])

    @property
    def identity(self) -> Identity:
        return identity_of(self.date, self.number, self.home_id, self.away_id)

    @property
    def is_decided(self) -> bool:
        return self.status in DECIDED

    def result(self, sport: Sport) -> tuple[str, bool]:
        """The winning side ("" for a tie or no result), and whether it won by forfeit."""
        return result_of(sport, *(getattr(self, name) for name in RESULT_FIELDS))

    def starts_at(self, league: League) -> dt.datetime:
        """The start, or the league's midnight if the game has no time."""
        return dt.datetime.combine(self.date, self.time or dt.time(), league.zone)
