"""What views return: a page whose tables download as CSV, a chart, or a refusal that says why."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rankings.formats.spreadsheet import write_csv
from rankings.web.kit.tables import Table

# A chart carries its own light and dark styles, and nothing else.
CHART_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def render_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Like Django's `render`, but `?format=csv&table=NAME` gives one of the tables that the page draws."""
    wanted = request.GET.get("format", "html")
    if wanted not in ("html", "csv"):
        raise BadRequest("The format must be html or csv.")
    drawn: dict[str, Table] = {}
    request.drawn_tables = drawn  # type: ignore[attr-defined]
    page = render(request, template, context)
    if wanted == "html":
        return page
    name = request.GET.get("table") or next(iter(drawn), "")
    if name not in drawn:
        raise Http404("This page has no such table to download.")
    filename = slugify(f"{request.path.replace('/', ' ')} {name}")
    return HttpResponse(
        # The byte order mark is how Excel knows that the file is UTF-8.
        write_csv(*drawn[name].export()).encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{filename}.csv")},
    )


def svg_response(svg: str) -> HttpResponse:
    return HttpResponse(
        svg, content_type="image/svg+xml; charset=utf-8", headers={"Content-Security-Policy": CHART_POLICY}
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The site's handler400. Only our own messages are shown: Django's may hold details of the set-up."""
    if isinstance(exception, BadRequest):
        return render(request, "400.html", {"reason": str(exception)}, status=400)
    return HttpResponse(render_to_string("400.html"), status=400)
