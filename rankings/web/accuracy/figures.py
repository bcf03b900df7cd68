"""The overview's charts: what each says, the numbers behind it, and its picture."""

from collections.abc import Callable
from functools import partial
from statistics import median
from typing import NamedTuple

import numpy as np
from django.http import Http404, HttpRequest, HttpResponse

from rankings.charts import accuracy as charts
from rankings.charts.timeline import Line, line_chart
from rankings.engine import accuracy
from rankings.engine.accuracy import MARGIN_ERROR, WINNERS, Bins, Measure, binned, subset
from rankings.engine.methods import METHODS
from rankings.engine.methods.elo_forecast import win_probability
from rankings.publishing.backtest import HOME_TEAM, elo_leads
from rankings.web.accuracy.scope import Scope
from rankings.web.kit.columns import FigureColumn, NumberColumn, ProbabilityColumn
from rankings.web.kit.numbers import number
from rankings.web.kit.responses import svg_response
from rankings.web.kit.tables import Table

GROUPS = 10  # of margins or leads, each with as many games
FEWEST_A_WEEK = 10  # a thinner week would swing a line off the chart; the tables still have it


class Figure(NamedTuple):
    title: str
    caption: str
    draw: Callable[[], str]
    numbers: Table | None = None


def _numbers(name: str, bins: Bins, said: FigureColumn, happened: FigureColumn) -> Table:
    rows = [dict(zip(Bins._fields, row, strict=True)) for row in zip(*(part.tolist() for part in bins), strict=True)]
    columns = [("said", said), ("happened", happened), ("games", NumberColumn("Games", digits=0))]
    return Table(rows, name=name, caption=f"The numbers: {name}", extra_columns=columns, orderable=False)


def _share(label: str) -> FigureColumn:
    return ProbabilityColumn(label, digits=1, bar=False)


def _in_equal_groups(said: np.ndarray, happened: np.ndarray) -> Bins:
    known = said[~np.isnan(said)]
    return binned(said, happened, np.quantile(known if len(known) else [0], np.linspace(0, 1, GROUPS + 1)))


def _calibration(scope: Scope) -> Figure:
    side = scope.record.side
    bins = accuracy.calibration(0.5 + side * (scope.said.probability - 0.5), side * scope.record.actual)
    caption = "Teams given a 70% chance should win about 70% of the time, so the dots should lie on the dashed line."
    if len(bins.games):
        caption += f" On average they are {number(100 * accuracy.calibration_gap(bins))} percentage points off."
    numbers = _numbers("calibration", bins, _share("Average chance given"), _share("Home team won"))
    title = f"Do {scope.focus.label}’s chances mean what they say?"
    return Figure(title, f"{caption} Whiskers show the play of luck.", partial(charts.calibration_chart, bins), numbers)


def _confidence(scope: Scope) -> Figure:
    bins = accuracy.by_confidence(scope.said.probability, scope.record.actual)
    return Figure(
        "Is it right more often when it is surer?",
        "Games grouped by how strong the favorite was. Each bar should reach its forecast.",
        partial(charts.confidence_chart, bins),
        _numbers("confidence", bins, _share("Average chance given"), _share("Favorite won")),
    )


def _margins(scope: Scope) -> Figure:
    said, actual = scope.record.side * scope.said.margin, scope.record.side * scope.record.actual
    bins = _in_equal_groups(said, actual)
    sample = f" The dots are an even sample of about {charts.MOST_DOTS} games." * (len(said) >= charts.MOST_DOTS)
    return Figure(
        "Forecast against real margins",
        f"Single games scatter widely, but their average should follow the dashed line.{sample}",
        partial(charts.margins_chart, said, actual, bins, scope.league.sport_rules.unit),
        _numbers("margins", bins, *(NumberColumn(f"Average {kind}", signed=True) for kind in ("forecast", "result"))),
    )


def _by_week(measure: Measure, scope: Scope) -> Figure:
    def draw() -> str:
        record = scope.season_record
        sizes = {monday: run.stop - run.start for monday, run in record.weeks()}
        fewest = min(FEWEST_A_WEEK, median(sizes.values()))
        dates, weeks = zip(*((monday, run) for monday, run in record.weeks() if sizes[monday] >= fewest), strict=True)
        lines = [
            Line(who.label, dates, [scale * measure.of(subset(said, w), record.actual[w]).value for w in weeks])
            for who, said in record.forecasts.items()
            if who in (scope.focus, HOME_TEAM) or (who.key in METHODS and not who.picks_only)
        ]
        return line_chart(lines, f"{measure.label} ({unit})")

    scale, unit = (100, "%") if measure.is_share else (1, scope.league.sport_rules.unit)
    caption = f"{'Higher' if measure.higher_is_better else 'Lower'} is better. The By week tab has the numbers."
    return Figure(f"{measure.label} through the season", caption, draw)


def _elo_curve(scope: Scope) -> Figure:
    leads, scale = elo_leads(scope.season, scope.record)
    leads, actual = scope.record.side * leads, scope.record.side * scope.record.actual
    bins = _in_equal_groups(leads[actual != 0], 1.0 * (actual[actual != 0] > 0))
    along = np.linspace(-1, 1, 81) * max(1.2 * np.abs(bins.said).max(initial=0), scale)
    return Figure(
        "Elo’s win probability curve",
        f"The curve turns a lead in rating into a chance of winning, here with its latest scale of {scale:.0f}. "
        "The dots show how often teams with such leads won.",
        partial(charts.curve_chart, bins, along, win_probability(along, np.zeros(1), scale)),
        _numbers("elo-curve", bins, NumberColumn("Average lead", digits=0, signed=True), _share("Home team won")),
    )


def _makers(scope: Scope) -> dict[str, Callable[[Scope], Figure]]:
    makers: dict[str, Callable[[Scope], Figure]] = {}
    if not scope.focus.picks_only:
        makers |= {"calibration": _calibration, "confidence": _confidence, "margins": _margins}
    if scope.league.shows("elo"):
        makers["elo-curve"] = _elo_curve
    if not scope.week:
        makers["winners"] = partial(_by_week, WINNERS)
        if not scope.focus.picks_only:
            makers["error"] = partial(_by_week, MARGIN_ERROR)
    return makers


def figures(scope: Scope) -> list[tuple[str, Figure]]:
    """Each with the address of its picture."""
    where = {"season": scope.season.year, "week": scope.week}
    return [(scope.url("accuracy_chart", name, **where), make(scope)) for name, make in _makers(scope).items()]


def chart(request: HttpRequest, league: str, name: str) -> HttpResponse:
    scope = Scope.of(request, league)
    if not len(scope.record) or name not in (makers := _makers(scope)):
        raise Http404("There is no such chart for these games.")
    return svg_response(makers[name](scope).draw())
