"""The base of every table: django-tables2's columns and ordering, with a much shorter path from row to HTML."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape, unescape
from inspect import signature
from itertools import chain
from typing import Any

import django_tables2 as tables
from django.http import HttpRequest
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeString
from django.utils.text import camel_case_to_spaces, capfirst, slugify
from django_tables2.columns import BoundColumn
from django_tables2.data import TableListData
from django_tables2.utils import OrderByTuple

from rankings.web.kit.columns import TeamColumn, as_html, read
from rankings.web.kit.links import with_query
from rankings.web.kit.numbers import UNKNOWN, is_unknown

# More columns than this may not fit a desktop page, so the table keeps its scroll region there too.
MAX_FITTING_COLUMNS = 14
SECTION_ROW = '</tbody><tbody><tr class="section"><th scope="rowgroup" colspan="{}"><span>{}</span></th></tr>'


@dataclass(frozen=True)
class Heading:
    label: str
    title: str
    css: str
    url: str
    order: str


def plain(value: Any) -> Any:
    return unescape(strip_tags(value)) if isinstance(value, SafeString) else value


class Rows(TableListData):
    """Rows that sort within their sections, with unknown values last whichever way the order runs."""

    def order_by(self, aliases: OrderByTuple) -> None:
        rows: list[Any] = self.data
        sections = list(map(self.table.section, rows))
        order = list(range(len(rows)))
        for alias in reversed(aliases):
            column = self.table.columns[alias.bare].column
            values = read(column.sort, rows) if column.sort else column.values(rows)
            keys: list[Any] = [None if is_unknown(value) else column.sort_key(value) for value in values]
            known = [index for index in order if keys[index] is not None]
            known.sort(key=keys.__getitem__, reverse=alias.is_descending)
            order = known + [index for index in order if keys[index] is None]
        turn = {name: place for place, name in enumerate(dict.fromkeys(sections))}
        order.sort(key=lambda index: turn[sections[index]])
        self.data: list[Any] = [rows[index] for index in order]


class Table(tables.Table):
    """Declare columns from `kit.columns`, and draw it with `{% render_table table %}`.

    caption: names the table to screen readers. name: names it in its CSV's URL.
    Both default to the class's name. pinned: the column that stays in view, by default the first team.
    """

    caption = ""
    pinned = ""
    csv_url = ""
    is_drawn = True  # not when the page is rendered only to find the table to download

    def __init__(self, data: Iterable[Any], *, caption: str = "", name: str = "", **options: Any) -> None:
        super().__init__(Rows(list(data)), template_name="kit/table.html", **options)
        words = camel_case_to_spaces(type(self).__name__).removesuffix(" table")
        self.caption = caption or self.caption or capfirst(words)
        self.name = slugify(name or words)
        teams = (bound.name for bound in self.columns if isinstance(bound.column, TeamColumn))
        self.pinned = self.pinned or next(teams, None) or next(iter(self.columns)).name

    def row_class(self, row: Any) -> str:
        """Override to mark rows "highlight" or "faded"."""
        return ""

    def section(self, row: Any) -> str:
        """Override to put runs of rows under headings."""
        return ""

    def before_render(self, request: HttpRequest) -> None:
        self.request = request
        if request is None:
            return
        sort = request.GET.get(self.prefixed_order_by_field, "")
        if any(bound.orderable and bound.name == sort.removeprefix("-") for bound in self.columns):
            self.order_by = sort
        # `render_page` collects the tables that a page draws, to offer each as CSV.
        drawn = getattr(request, "drawn_tables", None)
        if drawn is not None:
            if self.name in drawn:
                self.name = f"{self.name}-{len(drawn) + 1}"
            drawn[self.name] = self
            self.csv_url = with_query(request, format="csv", table=self.name)
            self.is_drawn = request.GET.get("format") != "csv"

    def is_wide(self) -> bool:
        return len(self.columns) > MAX_FITTING_COLUMNS

    def glossary(self) -> list[tuple[str, str]]:
        return [(bound.header, bound.column.title) for bound in self.columns if bound.column.title]

    def headings(self) -> Iterator[Heading]:
        for bound in self.columns:
            alias, url, order = bound.order_by_alias, "", ""
            if bound.orderable and self.request:
                query = {self.prefixed_order_by_field: alias.next}
                url = f"{with_query(self.request, **query)}#table-{self.name}"
            if bound.is_ordered:
                order = "descending" if alias.is_descending else "ascending"
            yield Heading(bound.header, bound.column.title, self._css(bound), url, order)

    def body(self) -> SafeString:
        """The rows as HTML. Columns escape what they show; a template loop over cells would take twice as long."""
        rows, columns = self.data.data, list(self.columns)
        pattern = "".join(map(self._cell_pattern, columns))
        parts: list[str] = []
        heading = ""
        for row, cells in zip(rows, zip(*(self._cells(bound, rows) for bound in columns), strict=True), strict=True):
            if self.section(row) != heading:
                heading = self.section(row)
                parts.append(format_html(SECTION_ROW, len(columns), heading))
            css = self.row_class(row)
            parts.append(f'<tr class="{escape(css)}">{pattern % cells}</tr>' if css else f"<tr>{pattern % cells}</tr>")
        return SafeString("\n".join(parts))

    def export(self) -> tuple[list[str], list[list[Any]]]:
        """The header and rows for a spreadsheet, hidden columns included."""
        columns = [bound for bound in self.columns.iterall() if not bound.column.exclude_from_export]
        header = [name for bound in columns for name in bound.column.export_headers(plain(bound.header))]
        rows = zip(*(bound.column.exported(self.data.data) for bound in columns), strict=True)
        return header, [list(map(plain, chain(*row))) for row in rows]

    def _css(self, bound: BoundColumn) -> str:
        return f"{bound.column.css} pin".strip() if bound.name == self.pinned else bound.column.css

    def _cell_pattern(self, bound: BoundColumn) -> str:
        css = escape(self._css(bound))
        if bound.name == self.pinned:
            return f'<th scope="row" class="{css}">%s</th>'
        return f'<td class="{css}">%s</td>' if css else "<td>%s</td>"

    def _cells(self, bound: BoundColumn, rows: list[Any]) -> list[str]:
        """Honours a table's `render_NAME(value, record)`, as django-tables2 does."""
        column, render = bound.column, getattr(self, f"render_{bound.name}", None)
        values = column.values(rows)
        if not render:
            return column.cells(values, rows)
        wanted = signature(render).parameters

        def cell(value: Any, record: Any) -> str:
            if column.empty_values and is_unknown(value):
                return UNKNOWN
            offered = {"value": value, "record": record}
            return as_html(render(**{name: offered[name] for name in wanted}))

        return column.decorate(list(map(cell, values, rows)), rows)
