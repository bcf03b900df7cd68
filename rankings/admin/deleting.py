"""Says in a few counts what a deletion would take with it. Django's own page lists every row."""

from collections import defaultdict, deque
from collections.abc import Iterator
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
        if request.POST.get("post"):  # confirmed: no page will show them
            return [], {}, set(), []
        rows = objs if isinstance(objs, QuerySet) else self.model._default_manager.filter(pk=objs[0].pk)
        total = rows.count()
        names = [str(row) for row in rows[:MOST_NAMED]]
        if total > MOST_NAMED:
            names.append(f"and {total - MOST_NAMED:,} more")
        return names, {str(self.opts.verbose_name_plural): total} | count_dependents(rows), set(), []


def count_dependents(rows: QuerySet) -> dict[str, int]:
    counts = {
        str(each.model._meta.verbose_name_plural): each.count()
        for each in _dependents(rows)
        if each.model not in BOOKKEEPING and not each.model._meta.auto_created
    }
    return {name: count for name, count in counts.items() if count}


def _dependents(rows: QuerySet) -> Iterator[QuerySet]:
    """Each kind of row through its nearest owner alone. A league's games are its seasons' and its teams' alike."""
    owners, reached = deque([rows]), {rows.model}
    while owners:
        owner = owners.popleft()
        ways: dict[type[Model], Q] = defaultdict(Q)
        relation: Any
        for relation in get_candidate_relations_to_delete(owner.model._meta):
            if relation.on_delete is CASCADE and relation.related_model not in reached:
                ways[relation.related_model] |= Q(**{f"{relation.field.name}__in": owner.order_by().values("pk")})
        reached.update(ways)
        owned = [model._default_manager.filter(way) for model, way in ways.items()]
        owners += owned
        yield from owned
