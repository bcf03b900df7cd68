"""Which version of a league's pages is current, at the price of one small query however many requests come."""

import hashlib
import logging
import time
from threading import Lock

from django.db import DatabaseError, InterfaceError, connection

from rankings.models.publication import Publication

logger = logging.getLogger(__name__)

RECHECK_SECONDS = 0.1
# Pages say "today". Midnight falls on a quarter hour in every time zone.
LIFETIME_SECONDS = 15 * 60


class Versions:
    def __init__(self) -> None:
        self._leagues: dict[str, str] = {}
        self._site = ""
        self._due = 0.0
        self._checking = Lock()

    def of(self, path: str) -> str:
        """The version of this page. Empty on a site without leagues, where nothing would ever change it."""
        if time.monotonic() >= self._due and self._checking.acquire(blocking=False):
            try:
                self._check()
            finally:
                self._due = time.monotonic() + RECHECK_SECONDS
                self._checking.release()
        return self._leagues.get(path[1:].partition("/")[0], self._site)

    def _check(self) -> None:
        try:
            rows = list(Publication.objects.order_by("pk").values_list("league__slug", "pk", "page_version"))
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Serving cached pages, as the database did not answer: %s", error)
            connection.close()
            return
        period = int(time.time() // LIFETIME_SECONDS)
        self._leagues = {slug: f"{period}.{pk}.{version}" for slug, pk, version in rows}
        self._site = hashlib.blake2b(repr((period, rows)).encode(), digest_size=12).hexdigest() if rows else ""
