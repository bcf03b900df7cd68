"""Files that were imported or are about to be, and the feed that fetches one on a schedule."""

from django.conf import settings
from django.core.validators import URLValidator
from django.db import models
from django.urls import reverse

from rankings.formats.dates import DAY_FIRST, MONTH_FIRST
from rankings.models.history import Changeset, Source
from rankings.models.league import League, between
from rankings.models.season import FIRST_YEAR, LAST_YEAR

DATE_ORDERS = [(MONTH_FIRST, "Month first: 3/4 is March 4"), (DAY_FIRST, "Day first: 3/4 is 3 April")]


class Import(models.Model):
    class State(models.TextChoices):
        CHECKING = "checking", "Being checked"
        QUESTION = "question", "Needs an answer"
        REFUSED = "refused"
        PREVIEW = "preview", "Waiting for your go-ahead"
        SAVING = "saving", "Being saved"
        DONE = "done", "Imported"
        UNDOING = "undoing", "Being undone"
        UNDONE = "undone"

    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    source = models.CharField(max_length=10, choices=Source, default=Source.IMPORT)
    name = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State, default=State.CHECKING, db_index=True)
    # The files are dropped once they are imported.
    data = models.BinaryField(default=bytes)
    teams_data = models.BinaryField(default=bytes)
    choices = models.JSONField(default=dict)
    report = models.JSONField(default=dict)  # the preview, the question or the problems
    progress = models.PositiveSmallIntegerField(default=0)  # per cent
    claimed_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    changeset = models.ForeignKey(Changeset, models.SET_NULL, null=True, related_name="+")
    side_effects = models.JSONField(default=dict)  # on seasons and teams, for undoing them
    undone_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("desk_import_file", args=[self.league.slug, self.pk])

    @property
    def is_working(self) -> bool:
        return self.state in WORKING


WORKING = (Import.State.CHECKING, Import.State.SAVING, Import.State.UNDOING)
UNFINISHED = (Import.State.QUESTION, Import.State.REFUSED, Import.State.PREVIEW)


class ColumnChoice(models.Model):
    """The columns that an admin picked for files of one shape."""

    league = models.ForeignKey(League, models.CASCADE, related_name="column_choices")
    shape = models.CharField(max_length=500)
    columns = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "shape"], name="one_choice_a_shape")]

    def __str__(self) -> str:
        return self.shape


class Feed(models.Model):
    INTERVALS = [(5, "5 minutes"), (15, "15 minutes"), (60, "Hour"), (360, "6 hours"), (1440, "Day")]

    league = models.OneToOneField(League, models.CASCADE, related_name="feed")
    url = models.URLField(
        "address of the file",
        max_length=1000,
        validators=[URLValidator(["http", "https"])],
        help_text="For a Google Sheet: File, Share, Publish to web, as CSV.",
    )
    minutes = models.PositiveSmallIntegerField("check every", choices=INTERVALS, default=15)
    enabled = models.BooleanField("switched on", default=True)
    season = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=between(FIRST_YEAR, LAST_YEAR), help_text="Only if the dates have no year."
    )
    date_order = models.CharField(
        max_length=12, choices=DATE_ORDERS, blank=True, help_text="Only if dates such as 3/4 leave it in doubt."
    )
    due_at = models.DateTimeField(null=True, editable=False)  # None means at once
    checked_at = models.DateTimeField(null=True, editable=False)
    failure = models.TextField(blank=True, editable=False)  # of the last check; empty if it worked

    def __str__(self) -> str:
        return f"Feed of {self.league}"

    def get_absolute_url(self) -> str:
        return reverse("desk_feed", args=[self.league.slug])


class HeldChange(models.Model):
    """What a feed would do to a game that a person has corrected."""

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="held_changes")
    # Game states, as history keeps them. `before` is None where the person deleted or moved the game.
    before = models.JSONField(null=True)
    after = models.JSONField()
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="+")
    dismissed = models.BooleanField(default=False)  # kept, so that the feed does not ask again

    def __str__(self) -> str:
        return f"Held change of {self.after['date']}"
