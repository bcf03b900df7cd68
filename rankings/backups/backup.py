"""Writing a backup while the site runs."""

import os
import tempfile
from pathlib import Path

from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from rankings.backups.copying import copy_rows, opened
from rankings.publishing.moment import one_moment

# SQLite keeps four bytes of its header for the application's own mark.
MARK, MARK_AT = b"FHBK", 68


class BackupError(Exception):
    pass


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(MARK_AT + len(MARK))[MARK_AT:] == MARK


def write_backup(path: Path) -> None:
    """The file has the tables that the database has now, so it can be taken before a migration too."""
    if path.exists() and path.stat().st_size and not is_backup(path):
        raise BackupError(f"{path} exists and is not a Fieldhouse backup, so it was left alone.")
    loader = MigrationLoader(connection)
    applied = sorted(set(loader.applied_migrations))
    if not any(app == "rankings" for app, _ in applied):
        raise BackupError("This site has no data yet.")
    if set(applied) - set(loader.graph.nodes):
        raise BackupError("The database is from a newer version of Fieldhouse. Back it up with that version.")
    newest = [key for key in applied if not set(applied) & {child.key for child in loader.graph.node_map[key].children}]
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)  # it holds password hashes
        with opened(draft) as target:
            state = MigrationExecutor(target).migrate(newest)
            with one_moment(), transaction.atomic(target.alias):
                copy_rows(state, connections["default"], target)
            target.cursor().execute(f"PRAGMA application_id = {int.from_bytes(MARK)}")
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path)
