from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from rich.console import Console

from rankings.backups.backup import BackupError, write_backup
from rankings.management.base import FieldhouseCommand


class Command(FieldhouseCommand):
    help = "Save everything that people entered, and every forecast on record, to one file. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            with Console(stderr=True).status("Backing up"):
                write_backup(path)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        self.stderr.write(f"Backed up to {path}.", style_func=str)
