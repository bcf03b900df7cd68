"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

# A spreadsheet runs text that starts like this. Leading apostrophes count too, so that `unguard` is exact.
FORMULA = re.compile(r"'*\s*[=+\-@\t\r]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?%?")


@lru_cache(8192)  # a table repeats its names
def guard(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """None becomes an empty cell."""
    output = io.StringIO()
    csv.writer(output).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for part in ([header], rows) for row in part
    )
    return output.getvalue()
