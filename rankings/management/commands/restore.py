from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from rich.console import Console

from rankings.backups.automatic import keep_backup
from rankings.backups.backup import BackupError
from rankings.backups.restore import has_data, restore
from rankings.management.base import FieldhouseCommand


class Command(FieldhouseCommand):
    help = "Load a backup made on either database, and rebuild the ratings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace this site's data, after backing it up")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0, skip_checks=True)
        occupied = has_data()
        if occupied and not options["overwrite"]:
            raise CommandError("This site already has leagues or users. Add --overwrite to replace them all.")
        try:
            with Console(stderr=True).status("Restoring"):
                if occupied:
                    keep_backup("before-restore")
                restore(options["file"])
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot restore {options['file']}: {error.strerror}.") from error
        call_command("rate", stderr=self.stderr)
