"""What Fieldhouse's commands share."""

import io
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection


class FieldhouseCommand(BaseCommand):
    requires_system_checks: list[str] = []  # they import every page, which no command but `serve` needs

    def execute(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # an export is the same file whatever the locale
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            advice = " If this site is new or was upgraded, run `migrate` first." if connection.connection else ""
            raise CommandError(f"The database failed: {str(error).strip()}.{advice}") from error
