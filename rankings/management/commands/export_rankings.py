import datetime as dt
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import CommandError

from rankings.formats.spreadsheet import write_csv
from rankings.management.arguments import league_named, season_of, season_year
from rankings.management.base import FieldhouseCommand
from rankings.models.season import season_as_of
from rankings.publishing.export import ranking_rows
from rankings.publishing.ranking import Ranking


def iso_date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"“{text}” is not a date like 2025-03-16") from None


class Command(FieldhouseCommand):
    help = "Print a league's published table as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="the league's address")
        parser.add_argument("--season", type=season_year, metavar="YEAR", help="the season of the date if left out")
        parser.add_argument("--date", type=iso_date, help="as of this evening; the latest game day if left out")

    def handle(self, *args: Any, **options: Any) -> None:
        league, year, date = league_named(options["league"]), options["season"], options["date"]
        season = season_as_of(league.seasons.all(), date or league.today()) if year is None else season_of(league, year)
        if season is None:
            raise CommandError(f"{league} has no season yet.")
        if date and date < season.start and year is None and (season.start - date).days > 1:
            raise CommandError(f"{date} is before the first season of {league}, which starts on {season.start}.")
        ranking = Ranking.as_of(season, date)
        if ranking is None:
            raise CommandError(f"{season} has not been rated yet. Run `rate {league.slug}` first.")
        if league.update_pending:
            self.stderr.write(f"An update is pending. Run `rate {league.slug}` to include the latest changes.")
        self.stdout.write(write_csv(*ranking_rows(ranking)), ending="")
