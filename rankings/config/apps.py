from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RankingsConfig(AppConfig):
    name = "rankings"
    verbose_name = "Leagues and games"

    def ready(self) -> None:
        import rankings.config.celery  # noqa: F401  Tasks attach to this app.

        post_migrate.connect(_rebuild_after_upgrade, sender=self)


def _rebuild_after_upgrade(**kwargs: object) -> None:
    from django.db import connection

    from rankings.models.publication import Publication
    from rankings.publishing.marks import discard_outdated

    # Migrating back to nothing sends this signal too.
    if Publication._meta.db_table in connection.introspection.table_names():
        discard_outdated()
