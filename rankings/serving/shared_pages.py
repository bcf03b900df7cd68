"""Pages in Redis, so that one process's work serves them all. The site does without when Redis is down."""

import hashlib
import logging
from typing import Any

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from rankings.publishing.resting import IMPATIENT, Rest
from rankings.serving.page import Page
from rankings.serving.versions import LIFETIME_SECONDS

logger = logging.getLogger(__name__)


def impatient_redis(url: str) -> Redis:
    return Redis.from_url(url, retry=Retry(NoBackoff(), 0), **IMPATIENT)


class SharedPages:
    def __init__(self, url: str) -> None:
        self._redis = impatient_redis(url)
        self._rest = Rest()

    def get(self, address: object, version: str) -> Page | None:
        stored_version, _, stored = (self._ask("GET", address) or b"").partition(b" ")
        return Page.loads(stored) if stored_version == version.encode() else None

    def put(self, address: object, version: str, page: Page) -> None:
        # A new version replaces the old, so a busy night does not grow the store.
        self._ask("SET", address, f"{version} ".encode() + page.dumps(), "EX", LIFETIME_SECONDS)

    def _ask(self, command: str, address: object, *arguments: object) -> Any:
        if self._rest:
            return None
        key = f"fieldhouse:page:{hashlib.sha256(repr(address).encode()).hexdigest()}"
        try:
            return self._redis.execute_command(command, key, *arguments)
        except RedisError as error:
            logger.warning("Doing without the shared page cache: %s", error)
            self._rest.begin()
            return None
