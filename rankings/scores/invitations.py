"""Links that make someone a coach or a scorekeeper."""

import datetime as dt
import hashlib
import secrets
from typing import Any

from django.db import transaction
from django.utils import timezone

from rankings.models.league import League
from rankings.models.people import Coach, Invitation, Scorekeeper
from rankings.models.team import Team

LIFETIME = dt.timedelta(days=14)  # long enough for a coach who reads mail once a week


class SpentError(Exception):
    """The invitation was used or withdrawn a moment ago."""


def invite(league: League, team: Team | None, label: str = "") -> tuple[Invitation, str]:
    """The invitation and its token, which is not stored and so can be shown only now."""
    token = secrets.token_urlsafe(24)
    invitation = Invitation.objects.create(
        league=league, team=team, label=label, token_hash=_hashed(token), expires_at=timezone.now() + LIFETIME
    )
    return invitation, token


def find_invitation(token: str) -> Invitation | None:
    return Invitation.objects.open().filter(token_hash=_hashed(token)).first()


@transaction.atomic
def accept(invitation: Invitation, user: Any) -> None:
    claimed, _ = Invitation.objects.open().filter(pk=invitation.pk).delete()
    if not claimed:
        raise SpentError
    if invitation.team:
        Coach.objects.get_or_create(user=user, team=invitation.team)
    else:
        Scorekeeper.objects.get_or_create(user=user, league=invitation.league)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
