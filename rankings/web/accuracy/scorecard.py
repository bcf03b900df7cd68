"""Tables with a row for each forecaster and a column for each measure."""

from collections.abc import Iterable
from typing import Any

from django.template.defaultfilters import pluralize
from django.utils.html import format_html

from rankings.engine.accuracy import MEASURES, Estimate, Measure, Scored, gap
from rankings.engine.arrays import Floats
from rankings.engine.method import Prediction
from rankings.web.kit import numbers
from rankings.web.kit.columns import FigureColumn, NamedColumn, NumberColumn, TeamColumn
from rankings.web.kit.tables import Table

Row = dict[str, Any]
Scores = dict[str, Scored]  # by measure


class Gap(Estimate):
    """One forecaster's value less another's."""


def written(measure: Measure, value: float, *, signed: bool = False) -> str:
    text = (numbers.signed if signed else numbers.number)(value * (100 if measure.is_share else 1), measure.digits)
    return f"{text}%" if measure.is_share and text != numbers.UNKNOWN else text


def verdict(measure: Measure, difference: Estimate) -> tuple[str, str]:
    """In words, and the class that colours them."""
    if numbers.is_unknown(difference.reach):
        return "Too few games", "muted"
    if not difference.is_clear_of_zero:
        return "Too close", "muted"
    return ("Better", "good") if (difference.value > 0) == measure.higher_is_better else ("Worse", "bad")


class MeasureColumn(FigureColumn):
    """An estimate with its interval beneath, or a gap with what it amounts to above."""

    def __init__(self, measure: Measure, label: str = "", **options: Any) -> None:
        title = "" if label else measure.meaning
        super().__init__(
            label or measure.label, title=title, initial_sort_descending=measure.higher_is_better, **options
        )
        self.measure = measure

    def show(self, value: Any) -> str:
        if numbers.is_unknown(value.value):
            return numbers.UNKNOWN
        text = written(self.measure, value.value, signed=isinstance(value, Gap))
        reach = "" if numbers.is_unknown(value.reach) else f"±{written(self.measure, value.reach).removesuffix('%')}"
        if isinstance(value, Gap):
            words, tone = verdict(self.measure, value)
            return f'<span class="{tone}">{words}</span> <span class="sub">{text} {reach}</span>'
        return f'{text} <span class="sub">{reach}</span>'

    def sort_key(self, value: Estimate) -> float | None:
        return None if numbers.is_unknown(value.value) else value.value

    def export_headers(self, header: str) -> list[str]:
        return [header, f"{header} ±"]

    def export(self, value: Any) -> list[Any]:
        return [cell for part in value or (None, None) for cell in FigureColumn.export(self, part)]


class Scorecard(Table):
    def __init__(self, rows: Iterable[Row], *, name: str, heading: str = "Method", **options: Any) -> None:
        rows = list(rows)
        columns: list[NamedColumn] = [("label", TeamColumn(heading, link="url", note="note"))]
        columns += [(key, MeasureColumn(measure)) for key, measure in MEASURES.items()]
        if any("missing" in row for row in rows):
            title = "Games that the method had nothing to say about. Each counts as margin 0, 50% and half a pick"
            columns.append(("missing", NumberColumn("No forecast", digits=0, title=title)))
        super().__init__(rows, name=name, prefix=f"{name}-", extra_columns=columns, **options)

    def render_label(self, value: str, record: Row) -> str:
        """Only some names here are links, so those must look it."""
        return format_html("<u>{}</u>", value) if record.get("url") else value

    def section(self, row: Row) -> str:
        return row.get("section", "")

    def row_class(self, row: Row) -> str:
        return "highlight" if row.get("is_focus") else ""


def count_of_games(count: int) -> str:
    return f"{count:,} game{pluralize(count)}"


def score(said: Prediction, actual: Floats) -> Scores:
    return {key: measure.score(said, actual) for key, measure in MEASURES.items()}


def estimates(scores: Scores, **more: Any) -> Row:
    return {key: MEASURES[key].estimate(scored) for key, scored in scores.items()} | more


def gaps(scores: Scores, other: Scores, **more: Any) -> Row:
    return {key: Gap(*gap(scored, other[key])) for key, scored in scores.items()} | more
