"""Reading many rows quickly."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import Aggregate, JSONField, QuerySet


def plain_rows(queryset: QuerySet[Any], *fields: str) -> Iterator[Any]:
    """`values_list` straight from the driver, without Django's pass over each row, which can double the time.

    Both drivers give numbers, text, flags and dates as they should be. Ask for no datetime, JSON or expression.
    """
    return chain.from_iterable(queryset.values_list(*fields).query.get_compiler(queryset.db).execute_sql())


class JSONArray(Aggregate):
    function = "json_group_array"
    output_field = JSONField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="json_agg(%(expressions)s)::text")


def whole_columns(queryset: QuerySet[Any], *fields: str) -> dict[str, list[Any]]:
    """Each field's values as a list, in one order of the database's choosing. Dates and times are ISO text.

    The database sends one JSON array for each, in half the time that a driver takes to hand over the rows.
    """
    arrays = queryset.aggregate(**{f"all_{field}": JSONArray(field) for field in fields})
    return {field: arrays[f"all_{field}"] or [] for field in fields}
