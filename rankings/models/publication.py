"""The bookkeeping of publishing. None of it was entered by anyone, and all of it can be rebuilt from the games."""

from django.db import models

from rankings.engine.replay import ENGINE_VERSION


def engine_version() -> int:
    return ENGINE_VERSION


class Publication(models.Model):
    """A league's counters, kept apart from the league so that saving its settings cannot turn them back."""

    league = models.OneToOneField("League", models.CASCADE, primary_key=True, related_name="publication")
    # A run stores its work only if its counter is where it was when the run began.
    ratings_edition = models.PositiveBigIntegerField(default=0)
    tuning_edition = models.PositiveBigIntegerField(default=0)
    page_version = models.PositiveBigIntegerField(default=0)  # moves whenever a public page may have changed
    engine_version = models.PositiveIntegerField(default=engine_version)
    published_at = models.DateTimeField(null=True)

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

    def __str__(self) -> str:
        return f"{self.get_kind_display()} since {self.since}"


class Tuning(models.Model):
    """The constants that Power learned for a season from the seasons before it."""

    season = models.OneToOneField("Season", models.CASCADE, primary_key=True, related_name="tuning")
    constants = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Constants of season {self.season_id}"
