"""Replacing a site's data with a backup's."""

import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

from rankings.backups.backup import BackupError, is_backup
from rankings.backups.copying import all_models, copy_rows, opened
from rankings.backups.ids import skip_ids_on_record
from rankings.models.league import League
from rankings.models.publication import Publication, first_page_version


def has_data() -> bool:
    return League.objects.exists() or User.objects.exists()


def restore(path: Path) -> None:
    """All or nothing, into a migrated database. The ratings are left stale."""
    if not is_backup(path):
        raise BackupError(f"{path} is not a Fieldhouse backup.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER, prefix=".restore-") as folder:
        draft = shutil.copyfile(path, Path(folder) / "draft")
        with opened(draft) as source:
            state = _brought_up_to_date(source)
            with transaction.atomic():
                models = all_models(state)
                _run(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
                copy_rows(state, source, connections["default"])
                _run([*connection.ops.sequence_reset_sql(no_style(), models), *skip_ids_on_record()])
                Publication.objects.update(engine_version=0, page_version=first_page_version())
                # As after an upgrade: adds any newer permissions, and marks every league stale.
                emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def _brought_up_to_date(source: BaseDatabaseWrapper) -> ProjectState:
    try:
        if source.cursor().execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise DatabaseError("it fails SQLite's integrity check")
        executor = MigrationExecutor(source)
    except DatabaseError as error:
        raise BackupError(f"The backup is damaged: {error}.") from error
    if set(executor.loader.applied_migrations) - set(executor.loader.graph.nodes):
        raise BackupError("The backup is from a newer version of Fieldhouse. Upgrade first.")
    return executor.migrate(executor.loader.graph.leaf_nodes())


def _run(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
