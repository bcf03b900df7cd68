"""Readers' notes that a score is wrong, limited so that nobody can bury the inbox."""

import datetime as dt

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rankings.models.inbox import FanNote

WINDOW = dt.timedelta(hours=1)
MOST_FROM_ONE_ADDRESS = 10  # a whole gym may share one
MOST_FOR_ONE_LEAGUE = 200


class TooManyError(Exception):
    pass


@transaction.atomic
def leave_note(note: FanNote, address: str) -> None:
    note.sender = salted_hmac("fan note", address, algorithm="sha256").hexdigest()
    note.game_version = note.game.version
    recent = FanNote.objects.filter(created_at__gt=timezone.now() - WINDOW)
    if recent.filter(sender=note.sender).count() >= MOST_FROM_ONE_ADDRESS:
        raise TooManyError(f"One connection can send {MOST_FROM_ONE_ADDRESS} notes an hour. Please try again later.")
    if recent.filter(game__season__league=note.game.season.league_id).count() >= MOST_FOR_ONE_LEAGUE:
        raise TooManyError("This league has had too many notes in the last hour. Please try again later.")
    note.save()
