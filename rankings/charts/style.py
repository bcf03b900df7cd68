"""The look that all charts share, and the way from a figure to a small SVG that suits any screen."""

from __future__ import annotations

import functools
import io
import math
import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Draw only in these colours: each is swapped for its twin when the reader's screen is dark.
PAPER, INK, MUTED, RULE = "#ffffff", "#15202b", "#56626f", "#dde2e7"
BLUE, ORANGE, GREEN, PURPLE, GOLD, PINK = SERIES = ("#14569e", "#c2570c", "#0f8071", "#7d4cb5", "#94740a", "#c2367b")
DARK = {
    PAPER: "#11161c",
    INK: "#e7ebef",
    MUTED: "#a0abb7",
    RULE: "#2d3742",
    BLUE: "#7db4f5",
    ORANGE: "#f59e5b",
    GREEN: "#4fd1bd",
    PURPLE: "#bd9cf0",
    GOLD: "#e3c75a",
    PINK: "#f58fc0",
}

# Sizes are in SVG units. Text is laid out large, for a phone, and shrinks in place when the image is shown wide.
WIDTH, HEIGHT = 520, 320
PHONE_TEXT, DESKTOP_TEXT = 17, 12
POINTS_PER_INCH = 72
LEGEND_COLUMNS, LEGEND_ROW, LEGEND_LETTERS = 2, 23, 20

STYLE_SHEET = (
    "<style>*{stroke-linejoin:round}"
    'text{font-family:-apple-system,"Segoe UI",Roboto,Inter,system-ui,sans-serif;font-size:var(--text)}'
    f"svg{{--text:{PHONE_TEXT}px;{''.join(f'--{light[1:]}:{light};' for light in DARK)}}}"
    f"@media(min-width:460px){{svg{{--text:{DESKTOP_TEXT}px}}}}"
    f"@media(prefers-color-scheme:dark){{svg{{{''.join(f'--{light[1:]}:{dark};' for light, dark in DARK.items())}}}}}"
    "</style>"
)
NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,  # Names may contain $.
    "svg.fonttype": "none",
    "svg.hashsalt": "fieldhouse",  # The same chart gives the same bytes, and so the same ETag.
    "font.size": PHONE_TEXT,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": RULE,
    "grid.linewidth": 1,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "ytick.left": False,
    "lines.linewidth": 2.5,
    "lines.solid_capstyle": "round",
    "legend.frameon": False,
}


@functools.cache
def _figure_class() -> type[Figure]:
    """Importing matplotlib takes over half a second, so it waits for the first chart."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.rcsetup import cycler

    matplotlib.rcParams.update({**SETTINGS, "axes.prop_cycle": cycler(color=SERIES)})
    return Figure


def new_axes(x_label: str = "", y_label: str = "", *, height: int = HEIGHT, legend: int = 0) -> Axes:
    """Empty axes with fixed margins, which are far quicker than measured ones. `legend` is its number of entries."""
    figure = _figure_class()(figsize=(WIDTH / POINTS_PER_INCH, height / POINTS_PER_INCH), dpi=POINTS_PER_INCH)
    left, bottom = 58, 54 if x_label else 30
    top = 12 + LEGEND_ROW * (math.ceil(legend / LEGEND_COLUMNS) + bool(y_label))
    axes = figure.add_axes((left / WIDTH, bottom / height, 1 - (left + 22) / WIDTH, 1 - (bottom + top) / height))
    axes.locator_params(nbins=5)
    # Labels are placed by hand, as matplotlib would measure every tick to place them. The y label lies flat, on top.
    if x_label:
        figure.text((1 + left / WIDTH) / 2, 6 / height, x_label, color=MUTED, ha="center")
    if y_label:
        figure.text(2 / WIDTH, 1 - (top - 15) / height, y_label, color=MUTED)
    axes.xaxis.set_label_coords(0.5, 0)
    axes.yaxis.set_label_coords(0, 0.5)
    axes.set_title("", y=1)
    return axes


def add_legend(axes: Axes, entries: list[tuple[Any, str]]) -> None:
    """Names each (artist, label) above the plot, in the room that `new_axes(legend=...)` left."""
    labels = [label if len(label) <= LEGEND_LETTERS else f"{label[: LEGEND_LETTERS - 1]}…" for _, label in entries]
    axes.figure.legend(
        [artist for artist, _ in entries],
        [" ".join(label.split()) for label in labels],
        loc="upper left",
        ncols=LEGEND_COLUMNS,
        borderaxespad=0,
        borderpad=0.15,
        labelspacing=0.3,
        handlelength=1.3,
        handletextpad=0.5,
        columnspacing=1,
    )


def to_svg(axes: Axes) -> str:
    """The finished chart, transparent, with its colours and text size left to the style sheet inside it."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.patch.set_visible(False)
    for each in figure.axes:
        each.patch.set_visible(False)
    output = io.StringIO()
    figure.savefig(output, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    svg = output.getvalue()
    svg = re.sub(r"<style.*?</style>", STYLE_SHEET, svg[svg.index("<svg") :], count=1, flags=re.DOTALL)
    svg = re.sub(r"<[^>]+>", _tidy_tag, re.sub(r">\s+<", "><", svg))
    return NOT_ALLOWED_IN_XML.sub("", svg)


def _tidy_tag(match: re.Match[str]) -> str:
    """Shortens one tag. What lies between tags may be a team's name, and is left alone."""
    tag = re.sub(rf"font-size: {PHONE_TEXT}px;? ?|font-family: [^;\"]*;? ?", "", match[0])
    tag = re.sub(r"(?<=: )#([0-9a-f]{6})", lambda colour: f"var(--{colour[1]},{colour[0]})", tag)
    return re.sub(r"\s+", " ", re.sub(r"(\.\d\d)\d+", r"\1", tag))
