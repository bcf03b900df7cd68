"""Teams, the names that they go by, and what they are in each season."""

import unicodedata
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.text import slugify

from rankings.formats.limits import NAME_LENGTH
from rankings.models.league import League, between
from rankings.models.season import Season

HIGHEST_STARTING_RATING = 3000


def name_key(name: str) -> str:
    """What two spellings of one name share: all but case and spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def free_slug(name: str, taken: set[str]) -> str:
    """A slug for this name that is not taken, which it then takes."""
    base = slug = slugify(name)[:80].strip("-") or "team"
    count = 1
    while slug in taken:
        count += 1
        slug = f"{base}-{count}"
    taken.add(slug)
    return slug


class School(models.Model):
    """Ties together one school's teams in different sports."""

    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField("address", max_length=100, unique=True)
    is_demo = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("school", args=[self.slug])


class Team(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=NAME_LENGTH, help_text="Today's name. Each season keeps its own.")
    slug = models.SlugField("address", max_length=100, editable=False)  # never changes, so links last
    school = models.ForeignKey(School, models.SET_NULL, null=True, blank=True, related_name="teams")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["league", "slug"], name="one_team_an_address")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.league.slug, self.slug])


class Alias(models.Model):
    """A name that means this team. Each of a team's own names is one too, so no name can mean two teams."""

    league = models.ForeignKey(League, models.CASCADE, related_name="aliases", editable=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=NAME_LENGTH, db_index=True)
    key = models.TextField(editable=False)

    class Meta:
        verbose_name_plural = "aliases"
        constraints = [models.UniqueConstraint(fields=["league", "key"], name="one_team_a_name")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.league_id, self.key = self.team.league_id, name_key(self.name)
        super().save(*args, **kwargs)


class FormerAddress(models.Model):
    """The slug of a team that was merged into this one."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="former_addresses")
    slug = models.SlugField(max_length=100)

    def __str__(self) -> str:
        return self.slug


class Membership(models.Model):
    """A team in one season. Schools rename, form co-ops and change class, so these facts belong here."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="memberships")
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    name = models.CharField("name that season", max_length=NAME_LENGTH, blank=True, help_text="Empty for today's name.")
    conference = models.CharField(max_length=100, blank=True)
    division = models.CharField(max_length=100, blank=True)
    rated = models.BooleanField(default=True, help_text="Games with an unrated team enter no rating.")
    starting_rating = models.FloatField(
        null=True,
        blank=True,
        validators=between(0, HIGHEST_STARTING_RATING),
        help_text="The Elo rating to open at. Empty carries last season's over.",
    )
    needs_review = models.BooleanField(default=False, help_text="It came in with a game and was not on the team list.")

    class Meta:
        verbose_name = "team in a season"
        verbose_name_plural = "teams by season"
        constraints = [
            models.UniqueConstraint(
                fields=["season", "team"],
                name="team_once_a_season",
                violation_error_message="This team is already in that season.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.shown_name}, {self.season.label}"

    @property
    def shown_name(self) -> str:
        return self.name or self.team.name
