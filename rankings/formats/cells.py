"""What one cell says. Each reader raises ValueError with a sentence for the person who made the file."""

import math
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from rankings.formats.limits import FIRST_YEAR, LAST_YEAR
from rankings.formats.spreadsheet import unguard

T = TypeVar("T")

INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
GROUPED_THOUSANDS = re.compile(r"([1-9]\d?)([,. ])(\d{3}(?:(?!\2)[.,]\d+)?)")
SPLIT_SEASON = re.compile(r"(\d{4}) ?[-–/] ?(\d{2}|\d{4})")
BLANK_WORDS = {"na", "nan", "null", "none"}
YES_OR_NO = dict.fromkeys(("1", "y", "yes", "t", "true", "x"), True) | dict.fromkeys(
    ("0", "n", "no", "f", "false"), False
)
CACHED_CELLS = 8192


@lru_cache(CACHED_CELLS)
def tidy(cell: str) -> str:
    """One spelling of the text: composed accents, single spaces, nothing invisible."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", INVISIBLE.sub("", cell))
    return unguard(" ".join(cell.split()))


@lru_cache(CACHED_CELLS)
def keyword(cell: str) -> str:
    """Only the letters, digits and @, in lower case: `Home Score` and `home_score` are one word."""
    return "".join(c for c in unicodedata.normalize("NFKC", cell).casefold() if c.isalnum() or c == "@")


@lru_cache(CACHED_CELLS)
def is_blank(cell: str) -> bool:
    """Empty, or one of the things typed to mean that: a dash, `n/a`. A spreadsheet's `#N/A` is an error instead."""
    return not cell.strip("-–—?_.: ") or (keyword(cell) in BLANK_WORDS and not cell.startswith("#"))


def has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def read_number(cell: str, what: str) -> float:
    try:
        number = float(unicodedata.normalize("NFKC", cell).replace("−", "-").replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{what} is {quoted(cell)}, which is not a number.")
    return number


def read_large_number(cell: str, what: str) -> float:
    """A number around a thousand, such as a year or a rating, where `1,050` does not mean 1.05."""
    grouped = GROUPED_THOUSANDS.fullmatch(cell)
    return read_number(grouped[1] + grouped[3] if grouped else cell, what)


@lru_cache(CACHED_CELLS)
def read_count(cell: str, what: str) -> int:
    number = read_number(cell, what)
    if number < 0:
        raise ValueError(f"{what} is {cell}, and cannot be negative.")
    if not number.is_integer():
        raise ValueError(f"{what} is {cell}, which is not a whole number.")
    return int(number)


@lru_cache(CACHED_CELLS)
def read_season(cell: str) -> int:
    """A season is named for one year: `2025-26` is 2026."""
    if (split := SPLIT_SEASON.fullmatch(cell)) and str(int(split[1]) + 1).endswith(split[2]):
        year: float = int(split[1]) + 1
    else:
        year = read_large_number(cell, "the season")
    if year % 1 or not FIRST_YEAR <= year <= LAST_YEAR:
        raise ValueError(f"the season is {quoted(cell)}, which is not a year such as 2026 or 2025-26.")
    return int(year)


def read_word(cell: str, meanings: Mapping[str, T], what: str, expected: str) -> T:
    try:
        return meanings[keyword(re.sub(r"[.,]0+(E\+00)?$", "", cell))]
    except KeyError:
        raise ValueError(f"{what} is {quoted(cell)}; it should be {expected}.") from None


@lru_cache(CACHED_CELLS)
def read_flag(cell: str, what: str) -> bool:
    return read_word(cell, YES_OR_NO, what, "1 or 0 (yes or no)")


def quoted(cell: str, longest: int = 80) -> str:
    return f'"{cell[:longest]}..."' if len(cell) > longest else f'"{cell}"'
