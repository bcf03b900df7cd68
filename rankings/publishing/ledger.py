"""Reading the ledger: the forecast that stood when each game started."""

import datetime as dt
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils import timezone

from rankings.engine.arrays import positions
from rankings.engine.method import Prediction
from rankings.models.game import Game
from rankings.models.league import League
from rankings.models.ledger import LedgerEntry
from rankings.models.season import Season
from rankings.publishing.backtest import Record
from rankings.publishing.forecasts import GameForecast


class Frozen(NamedTuple):
    forecast: GameForecast  # from the side that is now the game's home
    written_at: dt.datetime
    frozen_at: dt.datetime


def frozen_forecasts(league: League, games: Sequence[Game]) -> dict[int, Frozen]:
    """By game id, in one query. A game has none until it starts, and none if it was entered after that."""
    now = timezone.now()
    started = {game.pk: game for game in games if game.is_decided or game.starts_at(league) <= now}
    entries = frozen_entries(league).filter(game__in=started)
    return {
        game.pk: Frozen(forecast_in(entry, swapped=entry.home_id != game.home_id), entry.written_at, entry.frozen_at)
        for entry in entries
        if entry.is_between(game := started[entry.game_id])
    }


def forecast_in(entry: LedgerEntry, *, swapped: bool = False) -> GameForecast:
    said = GameForecast._make(
        math.nan if (value := getattr(entry, name)) is None else value for name in GameForecast._fields
    )
    if not swapped:
        return said
    return said._replace(
        margin=-said.margin,
        home_win=said.away_win,
        away_win=said.home_win,
        home_win_if_decided=1 - said.home_win_if_decided,
        home_score=said.away_score,
        away_score=said.home_score,
    )


def frozen_entries(league: League) -> QuerySet[LedgerEntry]:
    """Every frozen entry, oldest first, including those whose game was then put off, changed or deleted."""
    return league.ledger.filter(frozen_at__lte=timezone.now()).order_by("written_at", "pk")


def published_forecasts(season: Season, record: Record) -> Prediction:
    """What `frozen_forecasts` gives for each of the record's games, as arrays."""
    entries = frozen_entries(season.league).filter(game__season=season)
    rows = entries.values_list("game", "home", "away", "margin", "home_win_if_decided")
    game, home, away, margin, chance = np.array(list(rows), float).reshape(-1, 5).T
    place = positions(game.astype(np.int64), record.ids("id"))
    now_home, now_away = record.games["home"][place], record.games["away"][place]
    side = 1.0 * ((home == now_home) & (away == now_away)) - ((home == now_away) & (away == now_home))
    said = np.full((2, len(record)), np.nan)
    applies = (place >= 0) & (side != 0)
    # Where a game has several entries, the last assigned is the newest.
    said[:, place[applies]] = np.array([side * margin, 0.5 + side * (chance - 0.5)])[:, applies]
    return Prediction(said[0], said[1], said[0])
