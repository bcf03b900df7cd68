"""Who may enter scores without being staff, and the links that let them in."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from rankings.models.league import League
from rankings.models.team import Team


class Scorekeeper(models.Model):
    """May enter and correct any score of one league."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="scorekeeping")
    league = models.ForeignKey(League, models.CASCADE, related_name="scorekeepers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "league"], name="scorekeeper_once_a_league")]

    def __str__(self) -> str:
        return f"{self.user}, scorekeeper of {self.league}"


class Coach(models.Model):
    """May report the scores of one team."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="coaching")
    team = models.ForeignKey(Team, models.CASCADE, related_name="coaches")

    class Meta:
        verbose_name_plural = "coaches"
        constraints = [models.UniqueConstraint(fields=["user", "team"], name="coach_once_a_team")]

    def __str__(self) -> str:
        return f"{self.user}, coach of {self.team}"


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link that makes one person a coach of its team or, with no team, a scorekeeper. Using it deletes it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="invitations")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="invitations")
    label = models.CharField("who it is for", max_length=100, blank=True)
    token_hash = models.CharField(max_length=64, unique=True, editable=False)  # so a copy of the database opens nothing
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation to be {self.role}"

    @property
    def role(self) -> str:
        return f"coach of {self.team}" if self.team else f"scorekeeper of {self.league}"
