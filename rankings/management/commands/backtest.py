import datetime as dt
import math
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

import numpy as np
from rich.console import Console

from rankings.engine.accuracy import LEAST_CHANCE, MEASURES, Measure, missing
from rankings.engine.method import Prediction
from rankings.engine.methods import METHODS
from rankings.formats.spreadsheet import write_csv
from rankings.management.arguments import league_named, season_of, season_year
from rankings.management.base import FieldhouseCommand
from rankings.models.season import Season
from rankings.publishing.backtest import Record, replayed
from rankings.publishing.catch_up import catch_up
from rankings.publishing.listings import REMOVED, listings

HEADER = ("season", "date", "home", "away", "home_score", "away_score", "method", "home_margin", "home_win_probability")
METHOD_KEYS = [predictor.key for method in METHODS.values() for predictor in method.predictors]


class Command(FieldhouseCommand):
    help = "Score each method's forecasts, made from earlier days only."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="the league's address")
        parser.add_argument("--csv", action="store_true", help="print a row for each counted game and method")
        parser.add_argument("--season", type=season_year, metavar="YEAR", help="every season if left out")

    def handle(self, *args: Any, **options: Any) -> None:
        league, year = league_named(options["league"]), options["season"]
        seasons = list(league.seasons.all()) if year is None else [season_of(league, year)]
        with Console(stderr=True).status(f"Rating {league.slug}"):
            catch_up(league.pk)
        records = {season: replayed(season, list(METHODS.values())) for season in seasons}
        if options["csv"]:
            rows = (row for season, record in records.items() if len(record) for row in _rows(season, record))
            self.stdout.write(write_csv(HEADER, rows), ending="")
        elif len(record := Record.joined(list(records.values()))):
            self.stdout.write(_summary(record))
        else:
            self.stdout.write(f"{league} has no counted games to score.")


def _rows(season: Season, record: Record) -> Iterator[list[object]]:
    teams, nothing = listings(season), np.full(len(record), np.nan)
    by_key = {who.key: said for who, said in record.forecasts.items()}
    cells = {key: _cells(by_key.get(key, Prediction(nothing, nothing, nothing))) for key in METHOD_KEYS}
    facts = (record.games[name].astype(int).tolist() for name in ("day", "home", "away", "home_score", "away_score"))
    for index, (day, home, away, *score) in enumerate(zip(*facts, strict=True)):
        game = [season.year, dt.date.fromordinal(day), *(teams.get(id, REMOVED).name for id in (home, away)), *score]
        for key in METHOD_KEYS:
            yield [*game, key, *cells[key][index]]


def _cells(said: Prediction) -> list[list[str | None]]:
    """No chance is rounded to a certainty, which would be infinitely wrong in someone's log loss."""
    pairs = np.column_stack((said.margin, said.probability.clip(LEAST_CHANCE, 1 - LEAST_CHANCE))).tolist()
    return [[None if math.isnan(number) else f"{number:z.6f}" for number in pair] for pair in pairs]


def _summary(record: Record) -> str:
    rows = [["Method", *(measure.label for measure in MEASURES.values()), "No forecast"]]
    for who, said in record.forecasts.items():
        rows.append([who.key, *(_figure(each, said, record) for each in MEASURES.values()), f"{missing(said):,}"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    heading = f"{len(record):,} games, each forecast from the evening before. ± is a 95% interval."
    return "\n".join([heading, "A missing forecast counts as margin 0 and 50%.", "", *lines])


def _figure(measure: Measure, said: Prediction, record: Record) -> str:
    style = f".{measure.digits}{'%' if measure.is_share else 'f'}"
    known = [f"{number:{style}}" for number in measure.of(said, record.actual) if not math.isnan(number)]
    return " ±".join(known) or "-"
