"""Celery's tasks for imports. They take ids, and the sweep finds any whose message or worker was lost."""

from celery import shared_task

from rankings.scores.importing.feeds import check_feed, due_feeds
from rankings.scores.importing.steps import advance, forget_abandoned, unclaimed


@shared_task
def run_import(import_id: int) -> None:
    advance(import_id)


@shared_task
def run_feed(feed_id: int) -> None:
    check_feed(feed_id)


@shared_task
def sweep_imports() -> None:
    for import_id in list(unclaimed().values_list("pk", flat=True)):
        advance(import_id)
    for feed_id in list(due_feeds().values_list("pk", flat=True)):
        check_feed(feed_id)
    forget_abandoned()
