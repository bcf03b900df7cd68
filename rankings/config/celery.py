"""The Celery app. Without Redis its broker lives in the memory of the serving process."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rankings.config.settings")

QUEUES = ("ratings", "slow")
SWEEP_SECONDS = 2
# Without these, a worker or the schedule would wait for ever on a Redis whose machine has vanished.
REDIS_OPTIONS = {"socket_timeout": 10, "socket_connect_timeout": 5, "socket_keepalive": True}


def every(seconds: int, task: str) -> dict[str, object]:
    # A run that is overdue is dropped, so that runs do not pile up while the workers are down.
    return {"task": task, "schedule": seconds, "options": {"expires": max(seconds, 60)}}


CONFIG = {
    "broker_url": settings.REDIS_URL or "memory://localhost/",
    "broker_transport_options": REDIS_OPTIONS if settings.REDIS_URL else {"polling_interval": 0.05},
    "broker_connection_max_retries": None,
    "broker_connection_retry_on_startup": True,
    # Only scores use the ratings queue, so that no other work can delay one.
    "task_default_queue": "slow",
    "task_routes": {f"rankings.tasks.{name}": "ratings" for name in ("publish_league", "sweep")},
    "task_ignore_result": True,
    "worker_enable_remote_control": False,
    "worker_hijack_root_logger": False,
    # No limit, as a solo worker takes one task at a time anyway. With one, an acknowledgement that fails because Redis
    # is down uses up a place for good, and the worker never asks for another task.
    "worker_prefetch_multiplier": 0,
    "worker_cancel_long_running_tasks_on_connection_loss": True,  # applies to no task here, but Celery warns without it
    "include": [
        "rankings.tasks",
        "rankings.backups.automatic",
        "rankings.scores.importing.tasks",
        "rankings.scores.reports",
    ],
    "beat_scheduler": "celery.beat:Scheduler",  # keeps no file
    "beat_schedule": {
        "sweep": every(SWEEP_SECONDS, "rankings.tasks.sweep"),
        "tuning": every(5, "rankings.tasks.sweep_tuning"),
        "daily backup": every(600, "rankings.backups.automatic.daily_backup"),
        "ledger": every(300, "rankings.tasks.write_ledgers"),
        "reports": every(60, "rankings.scores.reports.forget_matched_reports"),
        "imports": every(15, "rankings.scores.importing.tasks.sweep_imports"),
    },
}

app = Celery("fieldhouse", config_source=CONFIG)
app.set_default()
