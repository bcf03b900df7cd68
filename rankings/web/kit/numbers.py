"""How numbers and dates are written, everywhere on the site."""

import datetime as dt
from collections.abc import Callable
from functools import cache
from typing import Any

from rankings.engine.method import Column

UNKNOWN = "—"
MINUS = "−"  # As wide as a plus sign, unlike the hyphen, so signed columns line up.


def is_unknown(value: Any) -> bool:
    """True for None, NaN and the empty string, which is what a template makes of a missing variable."""
    return value is None or value != value or value == ""


@cache
def writer(digits: int, signed: bool = False) -> Callable[[float], str]:
    """For known values. One that rounds to zero has no sign."""
    pattern = f"{'+' * signed}z.{digits}f"
    zero = format(0, pattern)

    def write(value: float) -> str:
        text = format(value, pattern)
        return text.lstrip("+") if text == zero else text.replace("-", MINUS)

    return write


def number(value: Any, digits: int = 1) -> str:
    return UNKNOWN if is_unknown(value) else writer(digits)(value)


def signed(value: Any, digits: int = 1) -> str:
    return UNKNOWN if is_unknown(value) else writer(digits, True)(value)


def written(value: Any, column: Column) -> str:
    """As a method declares that column."""
    return (signed if column.signed else number)(value, column.digits)


def percent(share: Any, digits: int = 0) -> str:
    """A share of 1 as a percentage, never rounded to a certainty that it is not."""
    if is_unknown(share):
        return UNKNOWN
    step = 10**-digits
    rounded = round(100 * share, digits)
    if share > 0 and rounded == 0:
        return f"<{step:.{digits}f}%"
    if share < 1 and rounded == 100:
        return f">{100 - step:.{digits}f}%"
    return f"{number(rounded, digits)}%"


def record(wins: float, losses: float, ties: float = 0, *, show_ties: bool = False) -> str:
    return f"{int(wins)}–{int(losses)}" + (f"–{int(ties)}" if ties or show_ties else "")


def day(value: dt.date | None, year: bool = True) -> str:
    """Mar 16, 2025; or, where the year goes without saying, Sun Mar 16."""
    if not value:
        return UNKNOWN
    return f"{value:%b} {value.day}, {value.year}" if year else f"{value:%a %b} {value.day}"
