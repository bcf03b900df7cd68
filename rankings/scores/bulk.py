"""Reading, writing and deleting many rows at once, within the values that one statement may hold on SQLite."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import CASCADE, SET_NULL, Model, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete

T = TypeVar("T")

ROWS_PER_INSERT = 1000


def batches(values: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, ROWS_PER_INSERT)):
        yield batch


def among(rows: QuerySet[Any, T], field: str, values: Iterable[object]) -> Iterator[T]:
    """The rows whose field has one of these values."""
    return chain.from_iterable(rows.filter(**{f"{field}__in": batch}) for batch in batches(values))


@transaction.atomic(savepoint=False)
def delete_rows(rows: QuerySet[Any], ids: Iterable[int]) -> None:
    """With all that belongs to them. Django's `delete` loads every row that may own another, such as every game."""
    for batch in batches(ids):
        _delete(rows.filter(pk__in=batch))


def _delete(rows: QuerySet[Any]) -> None:
    relation: Any
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        key = relation.field.name
        owned = relation.related_model._base_manager.filter(**{f"{key}__in": rows.values("pk")})
        if relation.on_delete is CASCADE:
            _delete(owned)
        elif relation.on_delete is SET_NULL:
            owned.update(**{key: None})
    rows._raw_delete(rows.db)


def put_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> list[int]:
    """Insert rows, or replace those whose `id` is given and stored, and return their ids in order.

    `bulk_create` prepares every value singly, which takes far longer than the database does to store it.
    So the values here must already be plain: numbers, booleans, None, and text for dates and JSON.
    """
    quote = connection.ops.quote_name
    names = list(map(quote, columns))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(names)})"
    one_row = f"({', '.join(['%s'] * len(names))})"
    replace = f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = EXCLUDED.{name}' for name in names)}"
    ids: list[int] = []
    with connection.cursor() as cursor:
        for batch in batches(rows):
            values: list[Any] = list(chain.from_iterable(batch))
            cursor.execute(f"{insert} VALUES {', '.join([one_row] * len(batch))} {replace} RETURNING id", values)
            ids += [pk for (pk,) in cursor.fetchall()]
    return ids
