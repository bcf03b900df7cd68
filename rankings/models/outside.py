"""Other people's rankings and forecasts.

Names are kept as they were uploaded and matched when read, so a later alias, merge or game needs no new upload.
"""

from django.core.validators import URLValidator
from django.db import models

from rankings.models.league import League

SOURCE_LENGTH = 60


class Upload(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="%(class)s_uploads")
    url = models.URLField(
        "link to the source",
        max_length=500,
        validators=[URLValidator(["http", "https"], message="Enter an address that starts with http:// or https://.")],
    )
    uploaded_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True


class OutsideRanking(Upload):
    source = models.CharField(max_length=SOURCE_LENGTH, help_text="As readers know it, such as Coaches' poll.")
    date = models.DateField("as of", help_text="The last day whose games it includes.")
    ranks = models.JSONField(default=dict, editable=False)  # by team name

    class Meta:
        ordering = ["-date", "source"]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "source", "date"],
                name="one_outside_ranking_a_day",
                violation_error_message="This source already has a ranking for that date. Open it to replace its file.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.source}, {self.date}"


class OutsideForecasts(Upload):
    """One file, which may hold several sources."""

    first = models.DateField("first game", editable=False)
    last = models.DateField("last game", editable=False)
    sources = models.JSONField(default=list, editable=False)
    names = models.JSONField(default=list, editable=False)
    # Packed like a snapshot, as a season of four sources is 20,000 rows. Sources and teams are places in the lists.
    column_names = models.TextField(editable=False)
    column_values = models.BinaryField()

    class Meta:
        ordering = ["-pk"]
        verbose_name = "file of outside forecasts"
        verbose_name_plural = "outside forecasts"

    def __str__(self) -> str:
        return f"{', '.join(self.sources)}, {self.first} to {self.last}"
