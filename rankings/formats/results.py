"""Results as people type them: `3-1`, `W 65-60 (2OT)`, `(4) 1–1 (3)`, `PPD`."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rankings.formats.cells import CACHED_CELLS, YES_OR_NO, is_blank, keyword, quoted, read_count
from rankings.formats.words import OUTCOMES, STATUSES

TO = r" ?(?:[-–—−:]|to) ?"
SCORES = re.compile(rf"(?<![\d.-])(\d{{1,4}}){TO}(\d{{1,4}})(?![\d.])")
SHOOTOUTS = (
    re.compile(rf"^\((\d+)\) ?(?P<score>\d+{TO}\d+) ?\((\d+)\)"),
    re.compile(rf"(?P<score>\d+{TO}\d+),? ?\(?(\d+){TO}(\d+) ?(?:pens?|pks?|so|p)\b\.?\)?", re.IGNORECASE),
)
PART_SCORES = re.compile(rf"\((\d+){TO}(\d+)(?:, ?\d+{TO}\d+)*\)")
WITH_PENALTIES = re.compile(r"(\d{1,3}) ?\((\d{1,2})\)")
OVERTIME = re.compile(r"(\d{0,2})(?:ot|aet|overtime)(\d{0,2})")
INNINGS = re.compile(r"(?<=[a-z])/(\d\d?)\b(?! ?ot)|\((\d\d?)\)|(?:in )?\b(\d\d?) ?inn(?:ings?|s)?\b", re.IGNORECASE)
ASIDES = {"by", "wo"}  # as in "won by forfeit", and a walk-off's "W-wo"
LONGEST_RESULT = 60


class Result(NamedTuple):
    """Pairs are in the order typed."""

    scores: tuple[int, int] | None = None
    shootout: tuple[int, int] | None = None
    outcome: str = ""
    status: str = ""
    overtimes: int = 0
    innings: int = 0


@lru_cache(CACHED_CELLS)
def read_result(cell: str) -> Result:
    text = unicodedata.normalize("NFKC", cell[:LONGEST_RESULT])
    if is_blank(text):
        return Result()
    if keyword(text) in STATUSES:
        return Result(status=STATUSES[keyword(text)])
    text, result = _take_scores(text)
    if innings := INNINGS.search(text):
        text, result = text.replace(innings[0], " "), result._replace(innings=int(innings[innings.lastindex or 0]))
    for word in re.findall(r"(?:\d ?)?[^\W\d]+\d*|\d+", text.casefold().replace(".", "")):
        if word in OUTCOMES:
            result = result._replace(outcome=OUTCOMES[word])
        elif word in STATUSES:
            result = result._replace(status=STATUSES[word])
        elif overtimes := overtime_mark(word):
            result = result._replace(overtimes=overtimes)
        elif word not in ASIDES:
            raise ValueError(f"the result is {quoted(cell)}; it should be a score such as 3-1.")
    return result


def _take_scores(text: str) -> tuple[str, Result]:
    shootout = None
    for pattern in SHOOTOUTS:
        if match := pattern.search(text):
            first, second = (int(group) for group in match.groups() if group.isdigit())
            text, shootout = text.replace(match[0], match["score"]), (first, second)
    if match := SCORES.search(text):
        scores, rest = (int(match[1]), int(match[2])), text.replace(match[0], " ", 1)
        if parts := PART_SCORES.search(rest):
            # More than a level game's own score cannot be its half-time, so it is the shoot-out.
            pair = int(parts[1]), int(parts[2])
            is_shootout = scores[0] == scores[1] < max(pair) and "," not in parts[0]
            rest, shootout = rest.replace(parts[0], " "), pair if is_shootout else shootout
        return rest, Result(scores, shootout)
    return text, Result()


def overtime_mark(cell: str) -> int:
    """1 for `OT`, 2 for `2OT` or `OT2`, and 0 for anything else."""
    mark = OVERTIME.fullmatch(keyword(cell))
    return int(mark[1] or mark[2] or 1) if mark else 0


@lru_cache(CACHED_CELLS)
def read_overtimes(cell: str) -> int:
    if is_blank(cell):
        return 0
    if keyword(cell).isalpha() and keyword(cell) in YES_OR_NO:
        return int(YES_OR_NO[keyword(cell)])
    return overtime_mark(cell) or read_count(cell, "the number of overtimes")


@lru_cache(CACHED_CELLS)
def read_two_scores(first: str, second: str) -> Result:
    """Scores in cells of their own, which may hold a word such as `PPD` or end in `OT` instead."""
    cells = [cell for cell in (first, second) if not is_blank(cell)]
    for forfeiter, rival, outcome in (first, second, "loss"), (second, first, "win"):
        if STATUSES.get(keyword(forfeiter)) == "forfeit" and OUTCOMES.get(keyword(rival)) == "win":
            return Result(outcome=outcome, status="forfeit")
    if all(keyword(cell) in STATUSES for cell in cells):
        return Result(status=STATUSES[keyword(cells[0])] if cells else "")
    if len(cells) == 1:
        read_count(cells[0], "the score")
        raise ValueError("one score is missing. Give both scores, or neither for a game still to be played.")
    if all(kicks := [WITH_PENALTIES.fullmatch(cell) for cell in cells]):
        scores, shootout = zip(*((int(found[1]), int(found[2])) for found in kicks if found), strict=True)
        return Result(scores, shootout)
    marks = [overtime_mark(cell.partition(" ")[2]) for cell in cells]
    one, other = (
        read_count(cell.partition(" ")[0] if mark else cell, "the score")
        for cell, mark in zip(cells, marks, strict=True)
    )
    return Result((one, other), overtimes=max(marks))
