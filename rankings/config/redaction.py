"""Keeps secret links out of the log, which names the path of every request that fails."""

import logging
import re

# Whoever holds an invitation's or a password reset's address can use it.
SECRET_LINK = re.compile(r"(/desk/(?:join/with|password/reset)/)\S+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1[hidden]", super().format(record))
