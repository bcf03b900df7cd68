"""Says in a few counts what a deletion would take with it. Django's own page lists every row."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.contrib import admin
from django.db.models import CASCADE, Model, Q, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete
from django.http import HttpRequest

from rankings.models.history import Changeset
from rankings.models.publication import Publication, StaleMark, Tuning
from rankings.models.snapshot import Snapshot
from rankings.models.team import FormerAddress

BOOKKEEPING = (Changeset, FormerAddress, Publication, Snapshot, StaleMark, Tuning)
MOST_NAMED = 10


class CountingAdmin(admin.ModelAdmin):
    """The permission to delete a row covers what belongs to it."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict[str, int], set, list]:
        rows = objs if isinstance(objs, QuerySet) else self.model._default_manager.filter(pk=objs[0].pk)
        total = rows.count()
        names = [str(row) for row in rows[:MOST_NAMED]]
        if total > MOST_NAMED:
            names.append(f"and {total - MOST_NAMED:,} more")
        return names, {str(self.opts.verbose_name_plural): total} | count_dependents(rows), set(), []


def count_dependents(rows: QuerySet) -> dict[str, int]:
    ways: dict[type[Model], list[Q]] = defaultdict(list)
    for model, way in _cascade(rows):
        if model not in BOOKKEEPING and not model._meta.auto_created:
            ways[model].append(way)
    counts = {
        str(model._meta.verbose_name_plural): model._default_manager.filter(reduce(or_, ways[model])).count()
        for model in ways
    }
    return {name: count for name, count in counts.items() if count}


def _cascade(rows: QuerySet) -> Iterator[tuple[type[Model], Q]]:
    relation: Any
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        if relation.on_delete is CASCADE and relation.related_model is not rows.model:
            way = Q(**{f"{relation.field.name}__in": rows.order_by().values("pk")})
            yield relation.related_model, way
            yield from _cascade(relation.related_model._default_manager.filter(way))
