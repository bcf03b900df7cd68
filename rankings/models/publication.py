"""The bookkeeping of publishing. None of it was entered by anyone, and all of it can be rebuilt from the games."""

import time

from django.db import models

from rankings.engine.table import ENGINE_VERSION


def engine_version() -> int:
    return ENGINE_VERSION


def first_page_version() -> int:
    """From the clock, so that a restored site never reuses a version that a cache still holds."""
    return time.time_ns() // 1000


class Publication(models.Model):
    """A league's counters, kept apart from the league so that saving its settings cannot turn them back."""

    league = models.OneToOneField("League", models.CASCADE, primary_key=True, related_name="publication")
    # A run stores its work only if its counter is where it was when the run began.
    ratings_edition = models.PositiveBigIntegerField(default=0)
    tuning_edition = models.PositiveBigIntegerField(default=0)
    page_version = models.PositiveBigIntegerField(default=first_page_version)  # moves when a page may have changed
    engine_version = models.PositiveIntegerField(default=engine_version)

    def __str__(self) -> str:
        return f"Edition {self.ratings_edition}"


class StaleMark(models.Model):
    """Work owed for a change on `since`. A run deletes exactly the marks it saw, so none is lost to a race."""

    class Kind(models.TextChoices):
        RATINGS = "ratings"  # the tables from that date on
        TUNING = "tuning"  # the constants of the seasons that start after it

    league = models.ForeignKey("League", models.CASCADE, related_name="stale_marks")
    kind = models.CharField(max_length=10, choices=Kind)
    since = models.DateField()
    created_at = models.DateTimeField(auto_now_add=True)
    failed_at = models.DateTimeField(null=True)
    failure = models.TextField(blank=True)

    class Meta:
        verbose_name = "pending update"

    def __str__(self) -> str:
        return f"{self.get_kind_display()} since {self.since}"


class Tuning(models.Model):
    """The constants that Power learned for a season from the seasons before it."""

    season = models.OneToOneField("Season", models.CASCADE, primary_key=True, related_name="tuning")
    constants = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Constants of season {self.season_id}"


class Heartbeat(models.Model):
    """One row: when a ratings worker last took a task from the schedule."""

    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Seen at {self.seen_at}"
