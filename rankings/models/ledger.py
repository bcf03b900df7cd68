"""The forecasts that were really published. Unlike ratings they cannot be rebuilt, so backups keep them."""

from django.db import models

from rankings.models.game import Game
from rankings.models.league import League
from rankings.models.team import Team


class LedgerEntry(models.Model):
    """Rewritten as the ratings move until `frozen_at`, and never after. A game that is put off gets another."""

    league = models.ForeignKey(League, models.CASCADE, related_name="ledger", db_index=False)
    # No constraint, so that deleting a game cannot erase a bad forecast, and a revert finds it again.
    game = models.ForeignKey(Game, models.DO_NOTHING, db_constraint=False, related_name="+")
    written_at = models.DateTimeField()
    frozen_at = models.DateTimeField()

    # The game as it was scheduled.
    date = models.DateField()
    number = models.PositiveSmallIntegerField()
    home = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    away = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    neutral = models.BooleanField()

    margin = models.FloatField()
    spread = models.FloatField()
    home_win = models.FloatField()
    tie = models.FloatField()
    away_win = models.FloatField()
    home_win_if_decided = models.FloatField()
    home_score = models.FloatField(null=True)
    away_score = models.FloatField(null=True)
    as_of = models.DateField()
    unlinked = models.BooleanField()

    class Meta:
        verbose_name = "published forecast"
        indexes = [
            models.Index(fields=["league", "frozen_at"], name="ledger_by_freezing"),
            models.Index(fields=["league", "date"], name="ledger_by_date"),
        ]

    def __str__(self) -> str:
        return f"Forecast for game {self.game_id}, {self.date}"

    def is_between(self, game: Game) -> bool:
        """Whether it is about this game's two teams, on either side."""
        return {self.home_id, self.away_id} == {game.home_id, game.away_id}
