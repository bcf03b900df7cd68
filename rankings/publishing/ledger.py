"""Reading the ledger: the forecast that stood when each game started."""

import datetime as dt
import math
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from rankings.models.game import Game
from rankings.models.league import League
from rankings.models.ledger import LedgerEntry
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
