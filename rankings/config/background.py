"""Celery's workers and schedule as threads of the serving process."""

import logging
import time
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Any

from celery import Celery
from celery.beat import Scheduler, Service

from rankings.config.celery import CONFIG, QUEUES, app
from rankings.tasks import sweep, wake

logger = logging.getLogger(__name__)

RESTART_SECONDS = 3


def start_background() -> None:
    for queue in QUEUES:
        keep_running(f"{queue} worker", partial(_worker, queue))
    keep_running("schedule", partial(Service, app, scheduler_cls=Scheduler))
    wake(sweep)  # the schedule's first turn is still seconds away


def keep_running(name: str, make: Callable[[], Any]) -> None:
    """Start a service in a thread, and a new one whenever it ends, as nobody else would notice."""

    def run(service: Any) -> None:
        while True:
            try:
                (service or make()).start()
                logger.error("The %s stopped, and will be started again.", name)
            except (Exception, SystemExit):
                logger.exception("The %s crashed, and will be started again.", name)
            service = None
            time.sleep(RESTART_SECONDS)

    # The first is made here, because making one imports modules, which threads cannot safely do all at once.
    Thread(target=run, args=[make()], name=name, daemon=True).start()


def _worker(queue: str) -> Any:
    # An app holds one choice of queues, and a process one event loop, so the workers can share neither.
    return Celery(queue, config_source=CONFIG, set_as_current=False).WorkController(
        hostname=f"{queue}@fieldhouse", queues=[queue], pool_cls="solo", use_eventloop=False
    )
