"""The base of every table: django-tables2's columns and ordering, with a much shorter path from row to HTML."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html import escape, unescape
from typing import Any

import django_tables2 as tables
from django.http import HttpRequest
from django.utils.html import conditional_escape, format_html, strip_tags
from django.utils.safestring import SafeString
from django.utils.text import camel_case_to_spaces, capfirst, slugify
from django_tables2.columns import BoundColumn
from django_tables2.data import TableListData
from django_tables2.utils import OrderByTuple, call_with_appropriate

from rankings.web.kit.columns import TeamColumn, reader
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


def value_reader(bound: BoundColumn) -> Callable[[Any], Any]:
    return reader(bound.column.source or str(bound.accessor).replace("__", "."))


def plain(value: Any) -> Any:
    return unescape(strip_tags(value)) if isinstance(value, SafeString) else value


class Rows(TableListData):
    """Rows that sort within their sections, with unknown values last whichever way the order runs."""

    def order_by(self, aliases: OrderByTuple) -> None:
        section = self.table.section
        sections = {name: place for place, name in enumerate(dict.fromkeys(map(section, self.data)))}
        for alias in reversed(aliases):
            bound = self.table.columns[alias.bare]
            read = reader(bound.column.sort) if bound.column.sort else value_reader(bound)
            keys: list[Any] = [
                None if is_unknown(value) else bound.column.sort_key(value) for value in map(read, self.data)
            ]
            known = [index for index, key in enumerate(keys) if key is not None]
            known.sort(key=keys.__getitem__, reverse=alias.is_descending)
            unknown = [index for index, key in enumerate(keys) if key is None]
            self.data: list[Any] = [self.data[index] for index in known + unknown]
        self.data.sort(key=lambda row: sections[section(row)])


class Table(tables.Table):
    """Declare columns from `kit.columns`, and draw it with `{% render_table table %}`.

    caption: names the table to screen readers. name: names it in its CSV's URL.
    Both default to the class's name. pinned: the column that stays in view, by default the first team.
    """

    caption = ""
    pinned = ""
    csv_url = ""

    def __init__(self, data: Iterable[Any], *, caption: str = "", name: str = "", **options: Any) -> None:
        super().__init__(Rows(list(data)), template_name="kit/table.html", **options)
        words = camel_case_to_spaces(type(self).__name__).removesuffix(" table")
        self.caption = caption or self.caption or capfirst(words)
        self.name = slugify(name or words)
        teams = (bound.name for bound in self.columns if isinstance(bound.column, TeamColumn))
        self.pinned = self.pinned or next(teams, None) or next(iter(self.columns)).name

    def row_class(self, row: Any) -> str:
        """Override to mark rows "highlight", "faded" or "total"."""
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
        columns, heading = [self._cells(bound) for bound in self.columns], ""
        parts: list[str] = []
        for row, cells in zip(self.data, map("".join, zip(*columns, strict=True)), strict=True):
            if self.section(row) != heading:
                heading = self.section(row)
                parts.append(format_html(SECTION_ROW, len(columns), heading))
            css = self.row_class(row)
            parts.append(f'<tr class="{escape(css)}">{cells}</tr>' if css else f"<tr>{cells}</tr>")
        return SafeString("\n".join(parts))

    def export(self) -> tuple[list[str], list[list[Any]]]:
        """The header and rows for a spreadsheet, hidden columns included."""
        columns = [bound for bound in self.columns.iterall() if not bound.column.exclude_from_export]
        header = [name for bound in columns for name in bound.column.export_headers(plain(bound.header))]
        readers = [(bound.column.export, value_reader(bound)) for bound in columns]
        rows = [[plain(cell) for export, read in readers for cell in export(read(row), row)] for row in self.data]
        return header, rows

    def _css(self, bound: BoundColumn) -> str:
        return f"{bound.column.css} pin".strip() if bound.name == self.pinned else bound.column.css

    def _cells(self, bound: BoundColumn) -> list[str]:
        tag, scope = ("th", ' scope="row"') if bound.name == self.pinned else ("td", "")
        css = self._css(bound)
        opening = f'<{tag}{scope} class="{escape(css)}">' if css else f"<{tag}>"
        read = value_reader(bound)
        html = self._custom(bound) if hasattr(self, f"render_{bound.name}") else bound.column.html
        return [f"{opening}{html(read(row), row)}</{tag}>" for row in self.data]

    def _custom(self, bound: BoundColumn) -> Callable[[Any, Any], str]:
        """Honours a table's `render_NAME(value, record)`, as django-tables2 does."""

        def html(value: Any, row: Any) -> str:
            if bound.column.empty_values and is_unknown(value):
                return UNKNOWN
            shown = call_with_appropriate(bound.render, {"value": value, "record": row})
            return bound.column.decorate(conditional_escape(shown), row)

        return html
