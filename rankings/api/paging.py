"""Long lists, a page at a time."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Schema

from rankings.api.values import Shape
from rankings.web.kit.links import with_query

MOST_PER_PAGE = 500
FURTHEST_OFFSET = 10**7


class Paging(Schema):
    limit: int = Field(100, ge=1, le=MOST_PER_PAGE, description="How many items to return")
    offset: int = Field(0, ge=0, le=FURTHEST_OFFSET, description="How many items to skip")


class Page(Shape):
    count: int = Field(description="Items on all pages")
    next: str | None = Field(description="The path of the next page")


def page_of(request: HttpRequest, paging: Paging, rows: Any, describe: Callable[[list[Any]], list[Any]]) -> dict:
    end, count = paging.offset + paging.limit, rows.count() if isinstance(rows, QuerySet) else len(rows)
    return {
        "count": count,
        "next": with_query(request, offset=end) if end < count else None,
        "items": describe(list(rows[paging.offset : end])),
    }
