"""The kinds of column. Each shows, sorts and exports its values, a whole column at a time, which saves calls."""

import datetime as dt
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import django_tables2 as tables
from django.utils.html import conditional_escape

from rankings.engine.method import Column
from rankings.web.kit import numbers

# Where a row keeps something: a key or attribute (dots go deeper), or a function of the row.
Source = str | Callable[[Any], Any]
EXPORT_DIGITS = 4


def read(source: Source, rows: Sequence[Any]) -> list[Any]:
    """A stricter, far faster stand-in for django-tables2's accessors, which try four lookups on every cell."""
    if callable(source):
        return list(map(source, rows))
    values = list(rows)
    for step in source.split("."):
        values = [
            each.get(step) if isinstance(each, dict) else None if each is None else getattr(each, step)
            for each in values
        ]
    return values


def as_html(value: Any) -> str:
    """Escaped, unless it is marked safe."""
    return escape(value) if type(value) is str else conditional_escape(value)  # The first is much quicker.


class TextColumn(tables.Column):
    """Text, escaped unless it is marked safe. Every other kind takes these options too.

    source: where the value is; by default under the column's own name.
    title: what the heading means, for its tooltip and the table's glossary.
    link, note: where the cell's URL is, and a small second line.
    sort: where to find the value to sort by, if it is not the one shown.
    css: extra classes, such as "key" for the table's main figure or "desktop-only".
    """

    kind = ""
    descending_first = False

    def __init__(
        self,
        verbose_name: str | None = None,
        source: Source | None = None,
        *,
        title: str = "",
        link: Source | None = None,
        note: Source | None = None,
        sort: Source | None = None,
        css: str = "",
        **options: Any,
    ) -> None:
        options.setdefault("initial_sort_descending", self.descending_first)
        super().__init__(verbose_name, **options)
        self.source = source
        self.title = title
        self.sort = sort
        self.css = f"{self.kind} {css}".strip()
        self.link_source = link
        self.note_source = note

    def values(self, rows: Sequence[Any]) -> list[Any]:
        """Once the column is in a table, which gives it its name as its accessor."""
        return read(self.source or str(self.accessor), rows)

    def show(self, value: Any) -> str:
        """A known value as HTML."""
        return as_html(value)

    def cells(self, values: Sequence[Any], rows: Sequence[Any]) -> list[str]:
        """The HTML inside each cell."""
        show, is_unknown = self.show, numbers.is_unknown
        return self.decorate([numbers.UNKNOWN if is_unknown(value) else show(value) for value in values], rows)

    def decorate(self, cells: list[str], rows: Sequence[Any]) -> list[str]:
        if self.link_source:
            linked = zip(cells, read(self.link_source, rows), strict=True)
            cells = [f'<a href="{escape(url)}">{cell}</a>' if url else cell for cell, url in linked]
        if self.note_source:
            noted = zip(cells, read(self.note_source, rows), strict=True)
            cells = [f'{cell} <span class="sub">{as_html(note)}</span>' if note else cell for cell, note in noted]
        return cells

    def sort_key(self, value: Any) -> Any:
        return value.casefold() if isinstance(value, str) else value

    def export_headers(self, header: str) -> list[str]:
        return [header]

    def exported(self, rows: Sequence[Any]) -> list[list[Any]]:
        """Each row's cells under `export_headers`."""
        return list(map(self.export, self.values(rows)))

    def export(self, value: Any) -> list[Any]:
        if numbers.is_unknown(value):
            return [None]
        return [round(float(value), EXPORT_DIGITS) if isinstance(value, float) else value]


NamedColumn = tuple[str, TextColumn]  # an item of a table's `extra_columns`


class TeamColumn(TextColumn):
    """A team's name, linked to its page. A table's first such column stays in view."""

    kind = "team"


class DateColumn(TextColumn):
    kind = "nowrap"

    def __init__(self, *args: Any, year: bool = False, **options: Any) -> None:
        super().__init__(*args, **options)
        self.year = year

    def show(self, value: dt.date) -> str:
        return numbers.day(value, self.year)


class PlaceColumn(TextColumn):
    """A rank on its own."""

    kind = "num place"

    def show(self, value: float) -> str:
        return str(int(value))

    def export_headers(self, header: str) -> list[str]:
        return ["Rank" if header == "#" else header]

    def export(self, value: Any) -> list[Any]:
        return [None if numbers.is_unknown(value) else int(value)]


class FigureColumn(TextColumn):
    """The base of the columns that stand to the right and sort from the largest."""

    kind = "num"
    descending_first = True


class NumberColumn(FigureColumn):
    """A number; with `rank`, its rank in small type beside it."""

    def __init__(
        self, *args: Any, digits: int = 1, signed: bool = False, rank: Source | None = None, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.digits, self.signed, self.rank_source = digits, signed, rank
        if rank:
            self.css += " ranked"

    def cells(self, values: Sequence[Any], rows: Sequence[Any]) -> list[str]:
        cells = self.decorate(numbers.column(values, self.digits, self.signed), rows)
        if not self.rank_source:
            return cells
        ranked = zip(cells, _ranks(self.rank_source, rows), strict=True)
        return [f"{cell} <small>{rank or ''}</small>" for cell, rank in ranked]

    def export_headers(self, header: str) -> list[str]:
        return [header, f"{header} rank"] if self.rank_source else [header]

    def exported(self, rows: Sequence[Any]) -> list[list[Any]]:
        exported = super().exported(rows)
        if not self.rank_source:
            return exported
        return [[*cells, rank] for cells, rank in zip(exported, _ranks(self.rank_source, rows), strict=True)]


def _ranks(source: Source, rows: Sequence[Any]) -> list[int | None]:
    return [int(rank) if rank and rank == rank else None for rank in read(source, rows)]


def rating_number(label: str, source: Source | None, declared: Column, **options: Any) -> NumberColumn:
    """Written as a method declares that column."""
    return NumberColumn(label, source, **{"digits": declared.digits, "signed": declared.signed, **options})


class MovementColumn(FigureColumn):
    """A change, where more is better: places gained, or with `digits`, points."""

    def __init__(self, *args: Any, digits: int = 0, **options: Any) -> None:
        super().__init__(*args, **options)
        self.digits = digits

    def show(self, value: float) -> str:
        size = f"{abs(value):.{self.digits}f}"
        if not float(size):
            return '<span class="muted">0</span>'
        tone, arrow = ("good", "▲") if value > 0 else ("bad", "▼")
        return f'<span class="{tone}">{arrow}{size}</span>'


class ProbabilityColumn(FigureColumn):
    """A share of 1 as a percentage, drawn as a bar too unless `bar` is false."""

    def __init__(self, *args: Any, digits: int = 0, bar: bool = True, **options: Any) -> None:
        super().__init__(*args, **options)
        self.digits = digits
        self.bar = bar

    def show(self, value: float) -> str:
        text = escape(numbers.percent(value, self.digits))
        if not self.bar:
            return text
        return f'{text}<svg class="bar" aria-hidden="true"><rect width="{value:.0%}" height="100%"/></svg>'


class RecordColumn(FigureColumn):
    """(wins, losses) or (wins, losses, ties), sorted by winning share."""

    kind = "num nowrap"

    def __init__(self, *args: Any, ties: bool = False, **options: Any) -> None:
        super().__init__(*args, **options)
        self.ties = ties

    def show(self, value: tuple[int, ...]) -> str:
        return numbers.record(*value, show_ties=self.ties)

    def sort_key(self, value: tuple[int, ...]) -> tuple[float, int] | None:
        lead, games = value[0] - value[1], sum(value)
        return (lead / games, lead) if games else None

    def export_headers(self, header: str) -> list[str]:
        # Spreadsheets read 10-2 as a date.
        which = header.removesuffix("–T").removesuffix("W–L").strip()
        return [f"{which} {part}" if which else part.title() for part in ("wins", "losses", "ties")]

    def export(self, value: Any) -> list[Any]:
        return [*value, 0][:3] if value else [None] * 3
