"""A season played through day by day: the one loop behind every table, history and accuracy figure."""

from collections.abc import Iterator, Sequence

import numpy as np

from rankings.engine import records
from rankings.engine.arrays import Frame
from rankings.engine.day import Day
from rankings.engine.games import Matchups
from rankings.engine.method import Method, Prediction
from rankings.engine.methods import METHODS, totals
from rankings.engine.season import Season
from rankings.engine.sports import Sport
from rankings.engine.table import Table

ALL_METHODS = tuple(METHODS.values())
GAME_FACTS = ("id", "day", "home_score", "away_score", "neutral", "overtime", "postseason")


def replay(
    season: Season, last_season: Table | None = None, methods: Sequence[Method] = ALL_METHODS
) -> Iterator[Table]:
    """The opening table, then one for each day with games."""
    table = Table(season.start - 1, season.teams.ids)
    records.count(Day(season, table.day), table)
    totals.open_season(season, last_season, table)
    for method in methods:
        method.open(season, last_season, table)
    yield table
    yield from resume(season, table, methods)


def resume(season: Season, table: Table, methods: Sequence[Method] = ALL_METHODS) -> Iterator[Table]:
    """A table for each day with games after `table`."""
    for number in season.days:
        if number > table.day:
            table = _play(Day(season, number), table, methods)
            yield table


def predictions(table: Table, matchups: Matchups, sport: Sport, methods: Sequence[Method] = ALL_METHODS) -> Frame:
    """Every predictor's forecasts, as columns named like `elo_margin`, `elo_probability` and `elo_lean`."""
    return {
        f"{predictor.key}_{part}": values
        for method in methods
        for predictor in method.predictors_for(sport)
        for part, values in zip(Prediction._fields, predictor.predict(table, matchups), strict=True)
    }


def _play(day: Day, evening_before: Table, methods: Sequence[Method]) -> Table:
    games, ids = day.today, day.season.teams.ids
    facts = {name: getattr(games, name) for name in GAME_FACTS} | {"home": ids[games.home], "away": ids[games.away]}
    table = evening_before.carried_to(day.number)
    table.games = {name: values.astype(np.float64) for name, values in facts.items()}
    table.games |= predictions(evening_before, games, day.season.sport, methods)
    records.count(day, table)
    totals.advance(day, table)
    for method in methods:
        method.advance(day, table)
    return table
