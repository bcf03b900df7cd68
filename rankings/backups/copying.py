"""Rows from one database to another with the same tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.state import ProjectState

from rankings.scores.bulk import ROWS_PER_INSERT, batches

# Rebuilt from the games, or of no use on another day.
LEFT_OUT = {"rankings.snapshot", "rankings.stalemark", "rankings.heartbeat", "sessions", "axes"}
FILE = "backup"
# Every database takes these fields' values as they are.
PLAIN_FIELDS = (models.IntegerField, models.ForeignKey, models.CharField, models.BooleanField, models.FloatField)


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as a database that Django can migrate and query."""
    config = connections.configure_settings({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}})
    # The file is a draft until it is whole, so waiting on the disk for each migration would buy nothing.
    options = {"OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}
    connections[FILE] = database = DatabaseWrapper(config["default"] | options, FILE)
    try:
        yield database
    finally:
        database.close()
        del connections[FILE]


def all_models(state: ProjectState) -> list[type[models.Model]]:
    return [model for model in state.apps.get_models(include_auto_created=True) if not model._meta.proxy]


def copy_rows(state: ProjectState, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Call inside a transaction on the target, whose foreign keys are then checked only at the end."""
    quote = target.ops.quote_name
    for model in all_models(state):
        if {model._meta.app_label, model._meta.label_lower} & LEFT_OUT:
            continue
        fields: list[Any] = list(model._meta.local_concrete_fields)
        columns, slots = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
        # Plain SQL, as the ORM would stamp rows with today's date.
        insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
        stored = model._base_manager.using(source.alias).order_by("pk").values_list(*(f.attname for f in fields))
        with target.cursor() as cursor:
            for batch in batches(stored.iterator(ROWS_PER_INSERT)):
                by_field = zip(fields, zip(*batch, strict=True), strict=True)
                prepared = [_prepared(field, values, target) for field, values in by_field]
                cursor.executemany(insert, list(zip(*prepared, strict=True)))


def _prepared(field: Any, values: Sequence[Any], target: BaseDatabaseWrapper) -> Sequence[Any]:
    return values if isinstance(field, PLAIN_FIELDS) else [field.get_db_prep_save(value, target) for value in values]
