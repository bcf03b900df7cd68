import io
import logging

import pytest
from django.db import OperationalError

from rankings.config.logs import SkipRepeats


@pytest.fixture
def log():
    logger, handler = logging.Logger("site"), logging.StreamHandler(io.StringIO())
    handler.addFilter(SkipRepeats())
    logger.addHandler(handler)
    logger.lines = lambda: handler.stream.getvalue().splitlines()
    return logger


def test_a_repeated_warning_is_logged_once_but_every_publication_is(log):
    for attempt in (1, 2):
        log.warning("Retry %s", attempt)
        log.info("Published metro")
    assert log.lines() == ["Retry 1", "Published metro", "Published metro"]


def test_an_outage_takes_one_line_and_a_bug_keeps_its_traceback(log):
    for path in ("/metro/", "/desk/"):
        log.error("Failed: %s", path, exc_info=OperationalError("connection refused\n\tIs the server running?"))
    log.error("Failed: /metro/", exc_info=KeyError("elo"))
    assert log.lines() == [
        "OperationalError: connection refused Is the server running?",
        "Failed: /metro/",
        "KeyError: 'elo'",
    ]
