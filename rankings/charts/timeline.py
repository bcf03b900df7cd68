"""Lines over dates, each with an optional band around it."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from rankings.charts.style import SERIES, add_legend, new_axes, to_svg

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Lines differ by more than colour, for readers who cannot tell the colours apart.
DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.5)), (0, (5, 1.5, 1, 1.5)))
MAX_MARKED_POINTS = 12  # A short line shows its points; one point alone would otherwise be invisible.
MAX_DATE_LABELS = 5  # What fits on a phone.
# Steps between date labels, as (unit, count, format); the first that gives few enough labels is used.
DATE_STEPS = (
    *(("D", days, "{0:%b} {0.day}") for days in (1, 2, 7, 14)),
    *(("M", months, "{0:%b}") for months in (1, 2)),
    *(("M", months, "{0:%b} ’{0:%y}") for months in (3, 6)),
    *(("Y", years, "{0.year}") for years in (1, 2, 5, 10, 50, 2000)),
)


@dataclass(frozen=True)
class Line:
    """NaN or None in `values` breaks the line. `low` and `high` bound its band."""

    label: str
    dates: Sequence[dt.date]
    values: ArrayLike
    low: ArrayLike | None = None
    high: ArrayLike | None = None
    steps: bool = False  # each value holds until the next date


def line_chart(lines: Sequence[Line], y_label: str = "") -> str:
    """Two or more lines get a legend."""
    axes = new_axes(y_label=y_label, legend=len(lines) if len(lines) > 1 else 0)
    drawn = [(draw_line(axes, line, index), line.label) for index, line in enumerate(lines)]
    if len(drawn) > 1:
        add_legend(axes, drawn)
    _date_axis(axes, [date for line in lines for date in line.dates])
    return to_svg(axes)


def draw_line(axes: Axes, line: Line, index: int = 0) -> object:
    days = [date.toordinal() for date in line.dates]
    colour = SERIES[index % len(SERIES)]
    if line.low is not None and line.high is not None:
        low, high = np.asarray(line.low, dtype=float), np.asarray(line.high, dtype=float)
        axes.fill_between(days, low, high, color=colour, alpha=0.16, linewidth=0, step="post" if line.steps else None)
    return axes.plot(
        days,
        np.asarray(line.values, dtype=float),
        color=colour,
        drawstyle="steps-post" if line.steps else "default",
        linestyle=DASHES[index % len(DASHES)],
        marker="o" if len(days) <= MAX_MARKED_POINTS else "",
    )[0]


def _date_axis(axes: Axes, dates: Sequence[dt.date]) -> None:
    """Labels an x axis whose values are `date.toordinal()`, at round dates."""
    if not dates:
        axes.set_xticks([])
        return
    first, last = np.datetime64(min(dates), "D"), np.datetime64(max(dates), "D")
    for unit, count, pattern in DATE_STEPS:
        steps = np.arange(first.astype(f"M8[{unit}]"), last.astype(f"M8[{unit}]") + np.ones((), f"m8[{unit}]"))
        ticks = steps[steps >= first][::count].astype("M8[D]").tolist()
        if len(ticks) <= MAX_DATE_LABELS:
            axes.set_xticks([tick.toordinal() for tick in ticks], [pattern.format(tick) for tick in ticks])
            break
    margin = max((max(dates) - min(dates)).days * 0.02, 0.5)
    axes.set_xlim(min(dates).toordinal() - margin, max(dates).toordinal() + margin)
