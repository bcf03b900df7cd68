"""The forecast that the site shows for a game or a pair of teams, so that no two pages disagree."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rankings.engine.forecast import COLUMNS_READ, predict
from rankings.engine.games import Matchups
from rankings.engine.short_matches import SHORT_LENGTHS, margin_and_spread
from rankings.engine.sports import Sport
from rankings.engine.table import Table
from rankings.engine.weeks import DAY
from rankings.models.game import Game
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.snapshot import Snapshot
from rankings.publishing.history import day_in_force, published_dates, slim_tables


class Pair(NamedTuple):
    home_id: int
    away_id: int
    neutral: bool = False


class GameForecast(NamedTuple):
    """From the home side."""

    margin: float
    spread: float
    home_win: float
    tie: float
    away_win: float
    home_win_if_decided: float
    home_score: float  # NaN where the score is in sets
    away_score: float
    as_of: dt.date  # the date of the table that it was made from
    unlinked: bool  # the table has settled and still no chain of games joins the two, so it is only a guess


def forecast_pairs(table: Table, sport: Sport, pairs: Sequence[Pair | Game]) -> list[GameForecast | None]:
    """A forecast for each pair, or None where a team is not rated in this table."""
    home = table.places(np.array([pair.home_id for pair in pairs], np.int64))
    away = table.places(np.array([pair.away_id for pair in pairs], np.int64))
    rated = (home >= 0) & (away >= 0)
    matchups = Matchups(home, away, np.array([pair.neutral for pair in pairs], bool))[rated]
    unlinked = (np.abs(matchups.gap(table.teams["group"])) > 0) & (not table.figures["provisional"])
    parts = {name: values.tolist() for name, values in predict(table, matchups, sport)._asdict().items()}
    as_of = table.date
    made = (
        GameForecast(**{name: values[index] for name, values in parts.items()}, as_of=as_of, unlinked=apart)
        for index, apart in enumerate(unlinked.tolist())
    )
    return [_at_its_length(next(made), pair) if known else None for pair, known in zip(pairs, rated, strict=True)]


def _at_its_length(forecast: GameForecast, pair: Pair | Game) -> GameForecast:
    if not (isinstance(pair, Game) and pair.best_of and pair.best_of in SHORT_LENGTHS):
        return forecast
    margin, spread = margin_and_spread(forecast.home_win_if_decided, pair.best_of)
    return forecast._replace(margin=margin, spread=spread)


def short_matches(*seasons: Season) -> dict[int, int]:
    """The length of each match that was entered as shorter than usual, by game id."""
    if not (in_sets := [season for season in seasons if season.league.sport_rules.in_sets]):
        return {}
    matches = Game.objects.filter(season__in=in_sets, best_of__in=SHORT_LENGTHS)
    lengths: Iterable[Any] = matches.values_list("pk", "best_of")
    return dict(lengths)


def forecast_evening(game: Game, as_of: dt.date | None = None) -> dt.date:
    """A game is forecast from the table in force the evening before it, which for a coming game is the latest."""
    return min(game.date - DAY, as_of or dt.date.max)


def forecast_games(league: League, games: Iterable[Game], as_of: dt.date | None = None) -> dict[int, GameForecast]:
    """By game id, in three queries a season. A game with an unrated team, or in a season not rated yet, has none."""
    by_season = defaultdict(list)
    for game in games:
        by_season[game.season_id].append(game)
    forecasts: dict[int, GameForecast] = {}
    for season_id, its_games in by_season.items():
        for table, batch in _by_table(season_id, its_games, as_of):
            made = forecast_pairs(table, league.sport_rules, batch)
            forecasts |= {game.pk: forecast for game, forecast in zip(batch, made, strict=True) if forecast}
    return forecasts


def _by_table(season_id: int, games: list[Game], as_of: dt.date | None) -> list[tuple[Table, list[Game]]]:
    snapshots = Snapshot.objects.filter(season_id=season_id)
    if not (days := published_dates(snapshots)):
        return []
    batches = defaultdict(list)
    for game in games:
        batches[day_in_force(days, forecast_evening(game, as_of))].append(game)
    tables = slim_tables(snapshots.filter(date__in=batches), COLUMNS_READ)
    return [(table, batches[table.date]) for table in tables]
