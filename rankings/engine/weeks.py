"""A week runs from Monday to Sunday, and rankings are published as of its Sunday."""

import datetime as dt
from typing import TypeVar

from rankings.engine.arrays import Ints

DAY = dt.timedelta(days=1)
WEEK = dt.timedelta(days=7)

Ordinals = TypeVar("Ordinals", int, Ints)


def sunday_before(days: Ordinals) -> Ordinals:
    """Ordinals that divide by seven are Sundays."""
    return (days - 1) // WEEK.days * WEEK.days


def mondays(days: Ordinals) -> Ordinals:
    return sunday_before(days) + 1


def monday_of(date: dt.date) -> dt.date:
    return dt.date.fromordinal(mondays(date.toordinal()))


def sunday_from(date: dt.date) -> dt.date:
    """The first Sunday on or after a date."""
    return monday_of(date) + WEEK - DAY


def sundays_covering(first: dt.date, last: dt.date) -> list[dt.date]:
    """The Sunday that ends each week, from the week of one date to the week of another."""
    days = range(sunday_from(first).toordinal(), sunday_from(last).toordinal() + 1, WEEK.days)
    return [dt.date.fromordinal(day) for day in days]
