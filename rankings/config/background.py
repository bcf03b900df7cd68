"""Celery's workers and schedule as threads of the serving process."""

from threading import Thread

from celery import Celery
from celery.beat import Scheduler, Service

from rankings.config.celery import CONFIG, QUEUES, app
from rankings.tasks import sweep, wake


def start_background() -> None:
    for queue in QUEUES:
        # An app holds one choice of queues, and a process one event loop, so the workers can share neither.
        worker = Celery(queue, config_source=CONFIG, set_as_current=False).WorkController(
            hostname=f"{queue}@fieldhouse", queues=[queue], pool_cls="solo", use_eventloop=False
        )
        Thread(target=worker.start, name=f"{queue} worker", daemon=True).start()
    Thread(target=Service(app, scheduler_cls=Scheduler).start, name="schedule", daemon=True).start()
    wake(sweep)  # the schedule's first turn is still seconds away
