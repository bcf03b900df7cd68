"""Deleting whole leagues."""

from django.db import transaction
from django.db.models import QuerySet

from rankings.models.league import League
from rankings.publishing.marks import touch
from rankings.scores.bulk import delete_rows


@transaction.atomic
def delete_leagues(leagues: QuerySet[League]) -> None:
    ids = sorted(leagues.values_list("pk", flat=True))
    for pk in ids:
        touch(pk)
    delete_rows(League.objects.all(), ids)
    # Other leagues' pages name these. Touching them any sooner would lock their scores out meanwhile.
    transaction.on_commit(touch)
