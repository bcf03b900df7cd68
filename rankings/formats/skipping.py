"""The rows of a file that are neither games nor teams."""

import re
from collections.abc import Sequence
from itertools import filterfalse

from rankings.formats.cells import is_blank, keyword
from rankings.formats.records import GameRecord, Reading, Skip
from rankings.formats.rows import Row
from rankings.formats.words import SUMS

TITLE = "A title above the table"
REPEATED_HEADER = "The header again"
DIVIDER = "A divider or note, not a game"
DATE_OR_TIME = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:\W+\d\d?:\d\d(?::\d\d)?)?")


def skip(row: Row, reason: str) -> Skip:
    return Skip(row.where, reason, ", ".join(dict.fromkeys(filter(None, row.cells)))[:120])


def is_divider(row: Row) -> bool:
    filled = list(filterfalse(is_blank, row.cells))
    if len(set(filled)) <= 1:
        return not (filled and is_unsplit_game(filled[0]))
    return keyword(filled[0]) in SUMS or filled[0].startswith("# ")


def is_unsplit_game(cell: str) -> bool:
    """A row with the wrong separators is one cell, like a divider, and must not be skipped as one."""
    rest, dates = DATE_OR_TIME.subn("", cell[:500])
    return dates > 0 and not cell.startswith("#") and (len(re.findall(r"\b\d{1,3}\b", rest)) > 1 or rest.count(";") > 1)


def without_dividers(rows: Sequence[Row], reading: Reading[GameRecord]) -> list[Row]:
    kept = []
    for row in rows:
        if is_divider(row):
            reading.skipped.append(skip(row, DIVIDER))
        else:
            kept.append(row)
    return kept
