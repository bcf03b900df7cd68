"""Bring a league fully up to date in this process."""

from rankings.models.publication import StaleMark
from rankings.publishing.publish import publish
from rankings.publishing.tuning import retune


def catch_up(league_id: int) -> None:
    """Return once everything that was stale at the call is published, whoever published it."""
    for kind, run in ((StaleMark.Kind.TUNING, retune), (StaleMark.Kind.RATINGS, publish)):
        owed = list(StaleMark.objects.filter(league_id=league_id, kind=kind).values_list("pk", flat=True))
        while StaleMark.objects.filter(pk__in=owed).exists():
            run(league_id)
