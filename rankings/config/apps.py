from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import post_migrate, pre_migrate


class RankingsConfig(AppConfig):
    name = "rankings"
    verbose_name = "Leagues and games"

    def ready(self) -> None:
        import rankings.config.celery  # noqa: F401  Tasks attach to this app.

        pre_migrate.connect(_back_up_before_upgrade, sender=self)
        post_migrate.connect(_rebuild_after_upgrade, sender=self)


def _back_up_before_upgrade(plan: list[Any], **kwargs: object) -> None:
    from rankings.backups.automatic import backs_itself_up, keep_backup

    in_use = any(app == "rankings" for app, _ in MigrationRecorder(connection).applied_migrations())
    if plan and in_use and backs_itself_up():
        keep_backup("before-migration")


def _rebuild_after_upgrade(**kwargs: object) -> None:
    from rankings.models.publication import Publication
    from rankings.publishing.marks import discard_outdated, touch

    # Migrating back to nothing sends this signal too.
    if Publication._meta.db_table in connection.introspection.table_names():
        discard_outdated()
        touch()  # the shared cache may hold pages from the code before
