"""The chance of each margin in one game, with each side's wins in its own colour."""

from collections.abc import Sequence

import numpy as np

from rankings.charts.style import BLUE, INK, MUTED, ORANGE, add_legend, new_axes, to_svg
from rankings.engine.arrays import Floats, Ints

HEIGHT = 280
BAR_WIDTH = 0.8
MOST_LABELLED_BARS = 7


def margin_chart(
    margins: Ints,
    chances: Floats,
    sides: tuple[str, str],
    x_label: str,
    *,
    actual: int | None = None,
    labels: Sequence[str] = (),
) -> str:
    """`sides` name the winners of the negative margins, then of the positive. `labels` name the bars, if any do."""
    from matplotlib.collections import PolyCollection

    groups = [(margins < 0, BLUE, sides[0]), (margins > 0, ORANGE, sides[1])]
    if chances[margins == 0].any():
        groups.append((margins == 0, MUTED, "Tie"))
    axes = new_axes(x_label, height=HEIGHT, legend=len(groups) + (actual is not None))
    legend: list[tuple[object, str]] = []
    for which, colour, name in groups:
        left, right, top = margins[which] - BAR_WIDTH / 2, margins[which] + BAR_WIDTH / 2, 100 * chances[which]
        corners = np.array([[left, 0 * top], [left, top], [right, top], [right, 0 * top]]).transpose(2, 0, 1)
        # One collection draws many times faster than a patch for each bar.
        legend.append((axes.add_collection(PolyCollection(list(corners), facecolor=colour, linewidth=0)), name))
    if actual is not None:
        legend.append((axes.axvline(actual, color=INK, linewidth=2, linestyle=(0, (3, 1.5))), "Result"))
    add_legend(axes, legend)
    drawn = [*margins.tolist(), actual or 0]
    axes.set_xlim(min(drawn) - 1, max(drawn) + 1)
    axes.set_ylim(0, 108 * chances.max())
    axes.yaxis.set_major_formatter(lambda value, _: f"{value:g}%")
    if labels:
        axes.set_xticks(margins, labels)
    else:
        axes.locator_params("x", nbins=MOST_LABELLED_BARS, integer=True, steps=[1, 2, 5, 10])
        axes.xaxis.set_major_formatter(lambda value, _: f"{abs(value):g}")
    return to_svg(axes)
