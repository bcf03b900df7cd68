from argparse import ArgumentParser
from typing import Any

from rankings.management.arguments import league_named
from rankings.management.base import FieldhouseCommand
from rankings.scores.importing.export import games_csv, teams_csv


class Command(FieldhouseCommand):
    help = "Print a league's games as CSV, in the form that import_games reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="the league's address")
        parser.add_argument("--teams", action="store_true", help="print the teams of each season instead")

    def handle(self, *args: Any, **options: Any) -> None:
        league = league_named(options["league"])
        self.stdout.write(teams_csv(league) if options["teams"] else games_csv(league), ending="")
