"""The table of ncaa-men, against django-tables2's stock template with the same cells handed to it ready-made."""

from collections.abc import Iterator

import django_tables2 as tables
from django.test import RequestFactory
from django.utils.safestring import SafeString

from benchmarks.figures import Figure, best_cpu_times, duration, faster
from benchmarks.loading import load
from benchmarks.samples import real
from rankings.web.ratings.rankings import rankings


def measure() -> Iterator[Figure]:
    slug = load(real("ncaa-men")).slug
    request = RequestFactory().get(f"/{slug}/?method=aasm_hca")
    rankings(request, slug)
    ours = request.__dict__.pop("drawn_tables")["rankings"]
    records = list(ours.data)
    cells = {bound.name: bound.column.cells(bound.column.values(records), records) for bound in ours.columns}
    rows = [dict(zip(cells, map(SafeString, row), strict=True)) for row in zip(*cells.values(), strict=True)]

    def stock() -> str:
        return tables.Table(rows, extra_columns=[(name, tables.Column()) for name in rows[0]]).as_html(request)

    table, page, theirs = best_cpu_times(lambda: ours.as_html(request), lambda: rankings(request, slug), stock)
    figure = faster(
        f"Uncached {len(rows)}-team table, with its whole page and queries", page, "the stock template", theirs, 10
    )
    yield figure._replace(measured=f"{figure.measured}. The table alone: {duration(table)}")
