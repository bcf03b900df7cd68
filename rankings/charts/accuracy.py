"""Forecasts against what happened."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rankings.charts.style import BLUE, INK, MUTED, ORANGE, add_legend, new_axes, to_svg
from rankings.engine.accuracy import Bins, share_interval
from rankings.engine.arrays import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_DOTS = 500  # more would only thicken the cloud, and each is a line of SVG
QUARTERS = np.arange(5) / 4
PERCENTS = [f"{share:.0%}" for share in QUARTERS]
IDEAL = {"color": MUTED, "linewidth": 1.5, "linestyle": (0, (4, 3))}


def calibration_chart(bins: Bins) -> str:
    axes = new_axes("Chance given to the home team", "Home team won", legend=2)
    axes.set_xticks(QUARTERS, PERCENTS)
    ideal = axes.plot([0, 1], [0, 1], **IDEAL)[0]  # type: ignore[arg-type]
    add_legend(axes, [(_shares(axes, bins.said, bins), "What happened"), (ideal, "Perfect")])
    return to_svg(axes)


def curve_chart(bins: Bins, leads: Floats, chances: Floats) -> str:
    """A curve of win probability by rating lead, with how often such leads won."""
    axes = new_axes("Home team's lead in Elo, with its home bonus", "Home team won", legend=2)
    curve = axes.plot(leads, chances, color=ORANGE)[0]
    add_legend(axes, [(_shares(axes, bins.said, bins), "What happened"), (curve, "Elo's curve")])
    return to_svg(axes)


def confidence_chart(bins: Bins) -> str:
    axes = new_axes("Chance given to the favorite (%)", "Favorite won", legend=2)
    middles = (bins.start + bins.end) / 2
    axes.bar(middles, bins.happened, 0.07, color=BLUE, alpha=0.3, linewidth=0)
    dots = _shares(axes, middles, bins)
    expected = axes.hlines(bins.said, middles - 0.042, middles + 0.042, color=ORANGE, linewidth=2.5)
    axes.set_xticks(middles, [f"{100 * low:.0f}–{100 * high:.0f}" for low, high in zip(*bins[:2], strict=True)])
    axes.set_xlim(0.5, 1)
    axes.set_ylim(0, 1.03)
    add_legend(axes, [(dots, "What happened"), (expected, "Forecast")])
    return to_svg(axes)


def margins_chart(said: Floats, actual: Floats, bins: Bins, unit: str) -> str:
    axes = new_axes(f"Forecast home margin ({unit})", "Real margin", legend=3)
    known = np.flatnonzero(~np.isnan(said))
    shown = known[:: len(known) // MOST_DOTS + 1]
    dots = axes.plot(said[shown], actual[shown], "o", color=BLUE, alpha=0.3, markersize=4, markeredgewidth=0)[0]
    ends = [said[known].min(), said[known].max()] if len(known) else []
    ideal = axes.plot(ends, ends, **IDEAL | {"color": INK}, zorder=3)[0]  # type: ignore[arg-type]
    means = axes.plot(bins.said, bins.happened, "o-", color=ORANGE, markersize=5)[0]
    add_legend(axes, [(dots, "One game"), (means, "Average result"), (ideal, "Perfect")])
    return to_svg(axes)


def _shares(axes: Axes, places: Floats, bins: Bins) -> object:
    """A dot for each group's winning share, with a whisker for its interval."""
    axes.vlines(places, *share_interval(bins.happened, bins.games), color=BLUE, linewidth=1.5)
    axes.set_yticks(QUARTERS, PERCENTS)
    axes.set_ylim(-0.03, 1.03)
    return axes.plot(places, bins.happened, "o", color=BLUE, markersize=7)[0]
