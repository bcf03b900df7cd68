"""Reading many rows quickly."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import QuerySet


def plain_rows(queryset: QuerySet[Any], *fields: str) -> Iterator[Any]:
    """`values_list` straight from the driver, without Django's pass over each row, which can double the time.

    Both drivers give numbers, text, flags and dates as they should be. Ask for no datetime, JSON or expression.
    """
    return chain.from_iterable(queryset.values_list(*fields).query.get_compiler(queryset.db).execute_sql())
