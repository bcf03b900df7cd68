from argparse import ArgumentParser
from typing import Any

from rich.console import Console

from rankings.management.arguments import league_named
from rankings.management.base import FieldhouseCommand
from rankings.models.league import League
from rankings.publishing.catch_up import catch_up
from rankings.publishing.marks import ALWAYS, add_marks


class Command(FieldhouseCommand):
    help = "Bring stale ratings up to date, tuning included, and return when they are published."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", nargs="?", help="the league's address; every league if left out")
        parser.add_argument("--rebuild", action="store_true", help="start from scratch, even if nothing is stale")

    def handle(self, *args: Any, **options: Any) -> None:
        for league in [league_named(options["league"])] if options["league"] else League.objects.all():
            if options["rebuild"]:
                add_marks(league.pk, ALWAYS)
            with Console(stderr=True).status(f"Rating {league.slug}"):
                catch_up(league.pk)
            self.stderr.write(f"{league.slug} is up to date.", style_func=str)
