"""Times of day as people type them."""

import datetime as dt
import re
import unicodedata
from functools import lru_cache

from rankings.formats.cells import CACHED_CELLS

CLOCK = re.compile(
    r"""(?<![\d:./-])(?P<hour>\d{1,2})
    (?: :(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)? | (?=\ ?[ap]\.?m\b) )
    \ ?(?:(?P<half>[ap])\.?(?:m\b\.?|\b))?
    (?:\ ?\(?(?:[ECMP][SD]?T|UTC|GMT|BST|CES?T)\b\)?)?""",
    re.IGNORECASE | re.VERBOSE,
)
# Nobody plays at dawn, and a 24-hour clock would write 07:00.
AFTERNOON = re.compile(r"[1-7]:\d\d")


def split_time(text: str) -> tuple[str, dt.time | None]:
    """The text without its time of day, and that time."""
    clock = CLOCK.search(text)
    if not clock:
        return text, None
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] in "pP" else 0)
    time = dt.time(hour, int(clock["minute"] or 0), int(clock["second"] or 0))
    return text[: clock.start()] + text[clock.end() :], time


@lru_cache(CACHED_CELLS)
def read_time(cell: str) -> dt.time | None:
    """The time in a cell of its own, or None for such words as `TBA` and `after JV`."""
    if cell.casefold() == "noon":
        return dt.time(12)
    text = unicodedata.normalize("NFKC", cell)
    if AFTERNOON.fullmatch(text):
        text += " pm"
    try:
        return split_time(re.sub(r"^(\d{1,2})[.h]?(\d\d)\b|(?<=\d)T", _with_colon, text))[1]
    except ValueError:
        raise ValueError(f'"{cell}" is not a time of day.') from None


def _with_colon(match: re.Match[str]) -> str:
    return f"{match[1]}:{match[2]}" if match[1] else " "
