"""A team's rating above its rank, through seasons set side by side without the months between them."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rankings.charts.style import BLUE, MUTED, ORANGE, RULE, new_axes, to_svg
from rankings.charts.timeline import MAX_DATE_LABELS, Line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

HEIGHT = 440
RATING_SHARE, RANK_SHARE = 0.56, 0.32  # of the plot's height; the rest holds the rank's label
SEASON_WIDTH = 0.88  # of its slot, which leaves a gap for the off-season


class SeasonCourse(NamedTuple):
    line: Line  # its label names the season
    ranks: ArrayLike


def history_chart(seasons: Sequence[SeasonCourse], y_label: str) -> str:
    upper = new_axes(y_label=y_label, height=HEIGHT)
    left, bottom, width, height = upper.get_position().bounds
    upper.set_position((left, bottom + height * (1 - RATING_SHARE), width, height * RATING_SHARE))
    lower = upper.figure.add_axes((left, bottom, width, height * RANK_SHARE))
    lower.locator_params(nbins=3)
    lower.set_title("", y=1)
    upper.figure.text(0.004, bottom + height * (RANK_SHARE + 0.035), "Rank", color=MUTED)
    x, values, low, high, ranks = _joined(seasons)
    upper.fill_between(x, low, high, color=BLUE, alpha=0.16, linewidth=0)
    ends = [int(index) - 1 for index in np.flatnonzero(np.isnan(x))]
    for axes, heights, colour in ((upper, values, BLUE), (lower, ranks, ORANGE)):
        axes.plot(x, heights, color=colour, linewidth=2, marker="o", markersize=5, markevery=ends)
        axes.vlines(np.arange(1, len(seasons)) - 0.5, 0, 1, RULE, transform=axes.get_xaxis_transform(), linewidth=1)
        axes.set_xlim(-0.5, max(len(seasons), 1) - 0.5)
    _rank_axis(lower)
    labelled = range(len(seasons) - 1, -1, -max(math.ceil(len(seasons) / MAX_DATE_LABELS), 1))
    upper.set_xticks([])
    lower.set_xticks(labelled, [seasons[index].line.label for index in labelled])
    return to_svg(upper)


def _rank_axis(axes: "Axes") -> None:
    """Whole ranks, with 1 at the top."""
    worst = max(axes.get_ylim()[1], 5)
    ticks = [tick for tick in axes.yaxis.get_major_locator().tick_values(0, worst) if 1 < tick <= worst]
    axes.set_yticks([1, *(tick for tick in ticks if tick == int(tick))])
    axes.set_ylim(worst, 1 - worst / 25)


def _joined(seasons: Sequence[SeasonCourse]) -> np.ndarray:
    """Rows of x, value, low, high and rank, with a gap after each season. One line draws far faster than many."""
    parts = [np.empty((5, 0))]
    for index, (line, ranks) in enumerate(seasons):
        days = np.array([date.toordinal() for date in line.dates])
        x = index + SEASON_WIDTH * ((days - days[0]) / max(days[-1] - days[0], 1) - 0.5)
        parts += [np.array([x, line.values, line.low, line.high, ranks], float), np.full((5, 1), np.nan)]
    return np.hstack(parts)
