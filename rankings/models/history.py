"""Who changed which game, when, and from what to what."""

from django.conf import settings
from django.db import models

from rankings.models.game import Game
from rankings.models.league import League


class Source(models.TextChoices):
    ADMIN = "admin"
    DESK = "desk", "Score desk"
    IMPORT = "import"
    FEED = "feed"
    REPORT = "report", "Coach's report"
    MERGE = "merge", "Team merge"
    REVERT = "revert"


class Changeset(models.Model):
    """The changes that were saved together."""

    league = models.ForeignKey(League, models.CASCADE, related_name="changesets")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    username = models.CharField(max_length=150, blank=True)  # outlives the account
    source = models.CharField(max_length=10, choices=Source)
    note = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.get_source_display()}, {self.created_at:%Y-%m-%d %H:%M} UTC"


class GameChange(models.Model):
    changeset = models.ForeignKey(Changeset, models.CASCADE, related_name="changes")
    # No constraint, as the history of a deleted game is what brings it back.
    game = models.ForeignKey(Game, models.DO_NOTHING, db_constraint=False, related_name="changes")
    before = models.JSONField(null=True)  # None for a new game
    after = models.JSONField(null=True)  # None for a deleted one
    is_correction = models.BooleanField(default=False)  # it altered a result that was already in

    class Meta:
        indexes = [models.Index(fields=["changeset"], condition=models.Q(is_correction=True), name="corrections")]

    def __str__(self) -> str:
        return f"Change to game {self.game_id}"
