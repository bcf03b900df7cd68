"""Doing without a server that is down, so that only one request in a while waits on it."""

import time

PATIENCE_SECONDS = 0.2
IMPATIENT = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
REST_SECONDS = 5


class Rest:
    """True for a while after each failure."""

    def __init__(self) -> None:
        self._until = 0.0

    def begin(self) -> None:
        self._until = time.monotonic() + REST_SECONDS

    def __bool__(self) -> bool:
        return time.monotonic() < self._until
