"""Rankings are published weekly, as of each Sunday."""

import calendar
import datetime as dt


def sunday_from(date: dt.date) -> dt.date:
    """The first Sunday on or after a date."""
    return date + dt.timedelta(days=calendar.SUNDAY - date.weekday())


def sundays_covering(first: dt.date, last: dt.date) -> list[dt.date]:
    """The Sunday that ends each week, from the week of one date to the week of another."""
    days = range(sunday_from(first).toordinal(), sunday_from(last).toordinal() + 1, 7)
    return [dt.date.fromordinal(day) for day in days]
