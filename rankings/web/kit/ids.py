"""The id of a row, as a form or an address gives it."""

import re

ID = re.compile(r"[0-9]{1,18}")  # as many digits as always fit in the database's 64 bits
LARGEST_ID = 10**18 - 1


def as_id(text: object) -> int:
    """0, which no row has, for anything that is not an id."""
    return int(text) if isinstance(text, str) and ID.fullmatch(text) else 0
