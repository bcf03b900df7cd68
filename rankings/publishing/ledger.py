"""Reading the ledger: the forecast that stood when each game started."""

import datetime as dt
import math
from typing import Any, NamedTuple

import numpy as np
from django.db.models import F, Max, Q, QuerySet
from django.db.models.functions import TruncDate, TruncTime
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
    frozen_at: dt.datetime


def frozen_forecast(league: League, game: Game) -> Frozen | None:
    """A game has none until it starts, and none if it was entered after that."""
    has_started = game.is_decided or game.starts_at(league) <= timezone.now()
    entry = standing_entries(league, game=game).first() if has_started else None
    return Frozen(_forecast_in(entry, game), entry.frozen_at) if entry else None


def _forecast_in(entry: LedgerEntry, game: Game) -> GameForecast:
    said = GameForecast._make(
        math.nan if (value := getattr(entry, name)) is None else value for name in GameForecast._fields
    )
    if entry.home_id == game.home_id:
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
    """Every frozen entry, including those whose game was then put off, changed or deleted."""
    return league.ledger.filter(frozen_at__lte=timezone.now())


def standing_entries(league: League, **which: Any) -> QuerySet[LedgerEntry]:
    """One entry a game: the newest that is about its two teams and was written before it really started."""
    same_teams = Q(home=F("game__home"), away=F("game__away")) | Q(home=F("game__away"), away=F("game__home"))
    # An entry for the right day comes from the evening before, whatever the start time is corrected to.
    in_time = Q(date=F("game__date")) | Q(day__lt=F("game__date")) | Q(day=F("game__date"), time__lt=F("game__time"))
    written = {"day": TruncDate("written_at", tzinfo=league.zone), "time": TruncTime("written_at", tzinfo=league.zone)}
    fitting = frozen_entries(league).alias(**written).filter(same_teams, in_time, **which)
    return LedgerEntry.objects.filter(pk__in=fitting.values("game").annotate(newest=Max("pk")).values("newest"))


def published_forecasts(season: Season, record: Record) -> Prediction:
    """What `frozen_forecast` gives for each of the record's games, as arrays."""
    entries = standing_entries(season.league, game__season=season)
    rows = entries.values_list("game", "home", "margin", "home_win_if_decided")
    game, home, margin, chance = np.array(list(rows), float).reshape(-1, 4).T
    place = positions(game.astype(np.int64), record.ids("id"))
    side = np.where(home == record.games["home"][place], 1, -1)
    said = np.full((2, len(record)), np.nan)
    said[:, place[place >= 0]] = np.array([side * margin, 0.5 + side * (chance - 0.5)])[:, place >= 0]
    return Prediction(said[0], said[1], said[0])
