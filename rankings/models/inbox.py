"""What waits for a scorekeeper's attention, and what they have waved through."""

from django.conf import settings
from django.db import models

from rankings.models.game import Game
from rankings.models.league import League
from rankings.models.team import Team

NOTE_LENGTH = 500


class Ending(models.TextChoices):
    """How a game ended, where the score does not say."""

    PLAYED = ""
    REALLY_PLAYED = "really_played"
    HOME_SHOOTOUT = "home_shootout"
    AWAY_SHOOTOUT = "away_shootout"
    HOME_FORFEIT = "home_forfeit"
    AWAY_FORFEIT = "away_forfeit"
    POSTPONED = "postponed"
    CANCELLED = "cancelled"
    SCHEDULED = "scheduled"  # takes a result back


class Report(models.Model):
    """A coach's account of a game. It is deleted once its result is published, as the game's history then holds it."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="reports")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="reports")  # None if not on the schedule
    date = models.DateField()
    number = models.PositiveSmallIntegerField(default=1)
    home = models.ForeignKey(Team, models.CASCADE, related_name="home_reports")
    away = models.ForeignKey(Team, models.CASCADE, related_name="away_reports")
    neutral = models.BooleanField(default=False)
    home_score = models.PositiveSmallIntegerField(null=True)
    away_score = models.PositiveSmallIntegerField(null=True)
    overtimes = models.PositiveSmallIntegerField(default=0)
    ending = models.CharField(max_length=16, choices=Ending, blank=True)
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.team}’s report of {self.date}"


class FanNote(models.Model):
    """A reader's word that a score is wrong."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="fan_notes")
    home_score = models.PositiveSmallIntegerField(null=True, blank=True)
    away_score = models.PositiveSmallIntegerField(null=True, blank=True)
    game_version = models.PositiveIntegerField()  # the scores refer to the sides as they then stood
    text = models.CharField(max_length=NOTE_LENGTH, blank=True)
    sender = models.CharField(max_length=64)  # a keyed hash of the address, for the rate limit alone
    handled = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Note on game {self.game_id}"


class Dismissal(models.Model):
    """An inbox item that someone looked at and found to be right."""

    league = models.ForeignKey(League, models.CASCADE, related_name="dismissals")
    key = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "key"], name="dismissed_once")]

    def __str__(self) -> str:
        return self.key
