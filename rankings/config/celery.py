"""The Celery app. Without Redis its broker lives in the memory of the serving process."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rankings.config.settings")

SWEEP_SECONDS = 2


def every(seconds: int, task: str) -> dict[str, object]:
    # A run that is overdue is dropped, so that runs do not pile up while the workers are down.
    return {"task": task, "schedule": seconds, "options": {"expires": max(seconds, 60)}}


app = Celery("fieldhouse", include=["rankings.tasks", "rankings.scores.ledger"])
app.set_default()
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost/",
    broker_transport_options={} if settings.REDIS_URL else {"polling_interval": 0.05},
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue="ratings",
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    beat_schedule={
        "sweep": every(SWEEP_SECONDS, "rankings.tasks.sweep"),
        "ledger": every(300, "rankings.scores.ledger.write_ledgers"),
    },
)
