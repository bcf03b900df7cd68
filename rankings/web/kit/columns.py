"""The kinds of column. Each knows how to show, sort and export one value."""

import datetime as dt
from collections.abc import Callable
from html import escape
from typing import Any

import django_tables2 as tables
from django.utils.html import conditional_escape

from rankings.engine.method import Column
from rankings.web.kit import numbers

# Where a row keeps something: a key or attribute (dots go deeper), or a function of the row.
Source = str | Callable[[Any], Any]
EXPORT_DIGITS = 4


def reader(source: Source) -> Callable[[Any], Any]:
    """A stricter, far faster stand-in for django-tables2's accessors, which try four lookups on every cell."""
    if callable(source):
        return source
    steps = source.split(".")

    def read(row: Any) -> Any:
        for step in steps:
            if row is None:
                break
            row = row.get(step) if isinstance(row, dict) else getattr(row, step)
        return row

    return read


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
        self.read_link = reader(link) if link else None
        self.read_note = reader(note) if note else None

    def show(self, value: Any) -> str:
        """A known value as HTML."""
        return escape(value) if type(value) is str else conditional_escape(value)  # The first is much quicker.

    def html(self, value: Any, row: Any) -> str:
        html = numbers.UNKNOWN if numbers.is_unknown(value) else self.show(value)
        return self.decorate(html, row) if self.read_link or self.read_note else html

    def decorate(self, html: str, row: Any) -> str:
        if self.read_link and (url := self.read_link(row)):
            html = f'<a href="{escape(url)}">{html}</a>'
        if self.read_note and (note := self.read_note(row)):
            html = f'{html} <span class="sub">{conditional_escape(note)}</span>'
        return html

    def sort_key(self, value: Any) -> Any:
        return value.casefold() if isinstance(value, str) else value

    def export_headers(self, header: str) -> list[str]:
        return [header]

    def export(self, value: Any, row: Any) -> list[Any]:
        if numbers.is_unknown(value):
            return [None]
        return [round(float(value), EXPORT_DIGITS) if isinstance(value, float) else value]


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

    def export(self, value: Any, row: Any) -> list[Any]:
        return [None if numbers.is_unknown(value) else int(value)]


class NumberColumn(TextColumn):
    """A number; with `rank`, its rank in small type beside it."""

    kind = "num"
    descending_first = True

    def __init__(
        self, *args: Any, digits: int = 1, signed: bool = False, rank: Source | None = None, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.digits = digits
        self.write = numbers.signed if signed else numbers.number
        self.read_rank = reader(rank) if rank else None
        if rank:
            self.css += " ranked"

    def show(self, value: float) -> str:
        return self.write(value, self.digits)

    def rank(self, row: Any) -> int | None:
        rank = self.read_rank(row) if self.read_rank else None
        return int(rank) if rank and rank == rank else None

    def html(self, value: Any, row: Any) -> str:
        html = TextColumn.html(self, value, row)
        return f"{html} <small>{self.rank(row) or ''}</small>" if self.read_rank else html

    def export_headers(self, header: str) -> list[str]:
        return [header, f"{header} rank"] if self.read_rank else [header]

    def export(self, value: Any, row: Any) -> list[Any]:
        return super().export(value, row) + ([self.rank(row)] if self.read_rank else [])


def rating_number(label: str, source: Source | None, declared: Column, **options: Any) -> NumberColumn:
    """Written as a method declares that column."""
    return NumberColumn(label, source, **{"digits": declared.digits, "signed": declared.signed, **options})


class MovementColumn(NumberColumn):
    """A change, where more is better: places gained, or with `digits`, points."""

    def __init__(self, *args: Any, digits: int = 0, **options: Any) -> None:
        super().__init__(*args, digits=digits, **options)

    def show(self, value: float) -> str:
        if not round(value, self.digits):
            return '<span class="muted">0</span>'
        tone, arrow = ("good", "▲") if value > 0 else ("bad", "▼")
        return f'<span class="{tone}">{arrow}{abs(value):.{self.digits}f}</span>'


class ProbabilityColumn(NumberColumn):
    """A share of 1 as a percentage, drawn as a bar too unless `bar` is false."""

    def __init__(self, *args: Any, digits: int = 0, bar: bool = True, **options: Any) -> None:
        super().__init__(*args, digits=digits, **options)
        self.bar = bar

    def show(self, value: float) -> str:
        text = escape(numbers.percent(value, self.digits))
        if not self.bar:
            return text
        return f'{text}<svg class="bar" aria-hidden="true"><rect width="{value:.0%}" height="100%"/></svg>'


class RecordColumn(TextColumn):
    """(wins, losses) or (wins, losses, ties), sorted by winning share."""

    kind = "num nowrap"
    descending_first = True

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

    def export(self, value: Any, row: Any) -> list[Any]:
        return [*value, 0][:3] if value else [None] * 3
