"""Keeps an outage from flooding the log."""

import logging
import re
from threading import Lock

from cachetools import TTLCache

QUIET_SECONDS = 60
MOST_REMEMBERED = 1000
# A server is down or full. The hundred lines of a traceback would add nothing to that.
# They go by name, as importing them would slow the start of every command.
OUTAGES = {"InterfaceError", "OperationalError", "RedisError", "SchedulingError"}


class SkipRepeats(logging.Filter):
    """Lets each warning or error through once a minute, and gives an outage a single line."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: TTLCache[tuple[str, str], bool] = TTLCache(MOST_REMEMBERED, QUIET_SECONDS)
        self._lock = Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        error = record.exc_info[1] if record.exc_info else None
        if any(kind.__name__ in OUTAGES for kind in type(error).__mro__):
            words = " ".join([f"{type(error).__name__}:", *str(error).split(), *getattr(error, "__notes__", [])])
            record.msg, record.args, record.exc_info, record.exc_text = words, (), None, None
        # One cause shows up under many addresses and task ids, and with many counts of retries.
        key = record.name, re.sub(r"\d+", "", repr(error) if error else record.getMessage())
        with self._lock:
            is_new = key not in self._seen
            self._seen.setdefault(key, True)
        return is_new
