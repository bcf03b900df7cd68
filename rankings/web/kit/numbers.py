"""How numbers and dates are written, everywhere on the site."""

import datetime as dt
import math
from collections.abc import Iterable
from typing import Any

from rankings.engine.method import Column

UNKNOWN = "—"
MINUS = "−"  # As wide as a plus sign, unlike the hyphen, so signed columns line up.


def is_unknown(value: Any) -> bool:
    """True for None, NaN and the empty string, which is what a template makes of a missing variable."""
    return value is None or value != value or value == ""


def column(values: Iterable[Any], digits: int, signed: bool = False) -> list[str]:
    """Many numbers at once. One that rounds to zero has no sign."""
    pattern = f"{'+' * signed}z.{digits}f"
    special = {format(0, pattern): f"{0:.{digits}f}", format(math.nan, pattern): UNKNOWN}
    texts = [format(math.nan if value in (None, "") else value, pattern).replace("-", MINUS) for value in values]
    return [special.get(text, text) for text in texts]


def number(value: Any, digits: int = 1) -> str:
    return column([value], digits)[0]


def signed(value: Any, digits: int = 1) -> str:
    return column([value], digits, signed=True)[0]


def written(value: Any, declared: Column) -> str:
    """As a method declares that column."""
    return column([value], declared.digits, declared.signed)[0]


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
    return f"{rounded:z.{digits}f}%".replace("-", MINUS)


def record(wins: float, losses: float, ties: float = 0, *, show_ties: bool = False) -> str:
    return f"{int(wins)}–{int(losses)}" + (f"–{int(ties)}" if ties or show_ties else "")


def day(value: dt.date | None, year: bool = True) -> str:
    """Mar 16, 2025; or, where the year goes without saying, Sun Mar 16."""
    if not value:
        return UNKNOWN
    return f"{value:%b} {value.day}, {value.year}" if year else f"{value:%a %b} {value.day}"
