"""The backups that a small site makes by itself, as it has no database administrator."""

import logging

from celery import shared_task
from django.conf import settings
from django.db import connection
from django.utils import timezone

from rankings.backups.backup import write_backup

logger = logging.getLogger(__name__)

KEPT_OF_EACH_KIND = 14


def backs_itself_up() -> bool:
    """On SQLite, and without Redis, which means one process whatever its database."""
    return connection.vendor == "sqlite" or not settings.REDIS_URL


@shared_task
def daily_backup() -> None:
    if backs_itself_up():
        keep_backup("daily", "%Y-%m-%d")


def keep_backup(kind: str, stamp: str = "%Y-%m-%d-%H%M%S") -> None:
    """Write one into the data folder unless this stamp has one, and drop the oldest of its kind."""
    folder = settings.DATA_FOLDER / "backups"
    folder.mkdir(exist_ok=True)
    path = folder / f"{kind}-{timezone.now():{stamp}}.sqlite3"
    if not path.exists():
        write_backup(path)
        logger.info("Backed up to %s", path)
    for old in sorted(folder.glob(f"{kind}-*.sqlite3"))[:-KEPT_OF_EACH_KIND]:
        old.unlink()
