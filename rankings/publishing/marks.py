"""The database's record of what is stale. The queue only wakes a worker to read it."""

import datetime as dt
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from django.db import Error, transaction
from django.db.models import F
from django.utils import timezone

from rankings.engine.table import ENGINE_VERSION
from rankings.models.publication import Publication, StaleMark
from rankings.models.season import Season
from rankings.models.snapshot import Snapshot

logger = logging.getLogger(__name__)

Kind = StaleMark.Kind
ALWAYS = dt.date.min


def touch(league_id: int | None = None) -> None:
    """Say that a league's public pages (or every league's) may have changed.

    Inside a transaction this also takes the league's write lock, so writers of one league take turns.
    """
    # One at a time and in order, so that two writers of every league cannot each hold a lock that the other needs.
    for pk in [league_id] if league_id is not None else Publication.objects.order_by("pk").values_list("pk", flat=True):
        Publication.objects.filter(pk=pk).update(page_version=F("page_version") + 1)


def add_marks(league_id: int, since: dt.date) -> list[str]:
    """Record a change on a date, and return the kinds of work that it calls for."""
    touch(league_id)
    kinds: list[str] = [Kind.RATINGS]
    if Season.objects.filter(league_id=league_id, start__gt=since).exists():
        kinds.append(Kind.TUNING)
    StaleMark.objects.bulk_create(StaleMark(league_id=league_id, kind=kind, since=since) for kind in kinds)
    return kinds


def discard_outdated() -> None:
    """Drop tables that another version of the engine made, as this one cannot read or go on from them."""
    outdated = Publication.objects.exclude(engine_version=ENGINE_VERSION)
    for league_id in list(outdated.values_list("pk", flat=True)):
        with transaction.atomic():
            add_marks(league_id, ALWAYS)
            Snapshot.objects.filter(season__league_id=league_id).delete()
            outdated.filter(pk=league_id).update(
                engine_version=ENGINE_VERSION, ratings_edition=F("ratings_edition") + 1
            )


@dataclass(frozen=True)
class Job:
    """The marks of one kind that a run saw before it read any game."""

    league_id: int
    kind: str
    edition: int
    mark_ids: list[int]
    since: dt.date
    began: float = field(default_factory=time.monotonic)

    @classmethod
    def owed(cls, league_id: int, kind: str) -> "Job | None":
        edition = Publication.objects.filter(pk=league_id).values_list(f"{kind}_edition", flat=True).first()
        marks = dict(StaleMark.objects.filter(league_id=league_id, kind=kind).values_list("pk", "since"))
        return (
            cls(league_id, kind, edition, list(marks), min(marks.values())) if marks and edition is not None else None
        )

    def settle(self) -> bool:
        """In the transaction that stores the work: clear the marks, unless another run has stored its own since."""
        counter = f"{self.kind}_edition"
        unchanged = Publication.objects.filter(pk=self.league_id, **{counter: self.edition})
        if not unchanged.update(page_version=F("page_version") + 1, **{counter: self.edition + 1}):
            return False
        StaleMark.objects.filter(pk__in=self.mark_ids).delete()
        return True

    def log(self, outcome: str) -> None:
        scope = {ALWAYS: "from scratch", dt.date.max: "for a new schedule"}.get(self.since, f"from {self.since}")
        logger.info("%s %s in %.2f s", outcome, scope, time.monotonic() - self.began)

    @contextmanager
    def recording_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            failure = f"{type(error).__name__}: {error}"
            error.add_note(f"This {self.kind} run of league {self.league_id} stored nothing, and will be retried.")
            with suppress(Error):  # the database may be the cause, and then the log alone can say so
                StaleMark.objects.filter(pk__in=self.mark_ids).update(failed_at=timezone.now(), failure=failure)
            raise
