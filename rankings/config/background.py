"""Celery's workers and schedule as threads of the serving process."""

from threading import Thread

from celery.beat import Scheduler, Service

from rankings.config.celery import app
from rankings.tasks import QUEUES


def start_background() -> None:
    for queue in QUEUES:
        # The event loop is global to a process, so workers that share one must block on the broker instead.
        worker = app.WorkController(
            hostname=f"{queue}@fieldhouse", queues=[queue], pool_cls="solo", use_eventloop=False
        )
        Thread(target=worker.start, name=f"{queue} worker", daemon=True).start()
    Thread(target=Service(app, scheduler_cls=Scheduler).start, name="schedule", daemon=True).start()
