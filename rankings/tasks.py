"""Celery's tasks for ratings. Each takes ids, and is safe to lose, repeat or run out of order."""

import datetime as dt
import logging
from typing import Any

from celery import Task, shared_task
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from rankings.models.league import League
from rankings.models.publication import Heartbeat, StaleMark
from rankings.publishing.ledger_writing import write_ledger
from rankings.publishing.publish import publish
from rankings.publishing.resting import IMPATIENT, Rest
from rankings.publishing.tuning import retune

logger = logging.getLogger(__name__)

RETRY_AFTER = dt.timedelta(seconds=15)
HEARTBEAT_EVERY = dt.timedelta(seconds=10)

broker_rest = Rest()


@shared_task
def publish_league(league_id: int) -> None:
    publish(league_id)


@shared_task
def tune_league(league_id: int) -> None:
    if retune(league_id):
        wake(publish_league, league_id)


TASK_FOR: dict[str, Task] = {StaleMark.Kind.RATINGS: publish_league, StaleMark.Kind.TUNING: tune_league}


@shared_task
def sweep() -> None:
    """Find stale leagues whose message was lost, whose run failed, or that another process changed."""
    # First, so that a database that cannot be written is not given runs that it could not store.
    if not Heartbeat.objects.filter(seen_at__gt=timezone.now() - HEARTBEAT_EVERY).exists():
        Heartbeat.objects.update_or_create(pk=1, defaults={"seen_at": timezone.now()})
    for league_id in _due(StaleMark.Kind.RATINGS):
        wake(publish_league, league_id)


@shared_task
def sweep_tuning() -> None:
    """The same for tuning. It does the work itself, so that messages do not pile up behind a long run."""
    for league_id in _due(StaleMark.Kind.TUNING):
        tune_league(league_id)


@shared_task
def write_ledgers() -> None:
    """Games come within the ledger's range with nobody entering anything."""
    for league in League.objects.all():
        write_ledger(league)


def _due(kind: str) -> list[int]:
    rested = Q(failed_at=None) | Q(failed_at__lt=timezone.now() - RETRY_AFTER)
    return list(StaleMark.objects.filter(rested, kind=kind).values_list("league", flat=True).distinct())


def wake(task: Task, *ids: int) -> None:
    """Queue a task once the transaction commits. If the broker is down, a periodic sweep must find the work."""
    transaction.on_commit(lambda: _send(task, ids))


def _send(task: Task, ids: tuple[Any, ...]) -> None:
    if broker_rest:
        return
    try:
        with task.app.connection_for_write(transport_options=IMPATIENT | {"max_retries": 0}) as connection:
            task.apply_async(ids, connection=connection, retry=False)
    except Exception as error:
        broker_rest.begin()
        logger.warning("The broker is not taking tasks, so they will run when it is back: %s", error)
