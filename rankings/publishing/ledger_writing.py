"""Writing the ledger. An entry follows the ratings until its game starts, and then the clock alone freezes it."""

import datetime as dt
import math
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from rankings.models.game import DECIDED, Game, Status
from rankings.models.history import GameChange
from rankings.models.league import League
from rankings.models.ledger import LedgerEntry
from rankings.models.publication import Publication
from rankings.publishing.forecasts import forecast_games
from rankings.publishing.marks import ALWAYS, touch

# Only the last forecast before a game matters. A week covers a long outage and keeps each score's rewrite small.
RANGE = dt.timedelta(days=7)


@transaction.atomic
def write_ledger(league: League, since: dt.date = ALWAYS) -> None:
    """Given the date of the earliest result that changed, it reads no older entry."""
    # The league's write lock: no game changes between reading the clock and storing the entries.
    if not Publication.objects.select_for_update().filter(pk=league.pk).first():
        return
    now = timezone.now()
    still_open = {entry.game_id: entry for entry in league.ledger.filter(frozen_at__gt=now)}
    upcoming = _upcoming(league, now)
    forecasts = forecast_games(league, upcoming)
    new, withdrawn = [], []
    for game in upcoming:
        if game.pk in forecasts:
            facts, old = _facts(league, game, forecasts[game.pk]._asdict()), still_open.pop(game.pk, None)
            if old is None or any(getattr(old, name) != value for name, value in facts.items()):
                new.append(LedgerEntry(league=league, game_id=game.pk, written_at=now, **facts))
                withdrawn += [old.pk] if old else []
    withdrawn += _close(league, still_open, now)
    LedgerEntry.objects.filter(pk__in=withdrawn).delete()
    LedgerEntry.objects.bulk_create(new)
    if _rejoin(league, since) or new or still_open:
        touch(league.pk)


def _upcoming(league: League, now: dt.datetime) -> list[Game]:
    """The games within range that have not started. Taking a result back does not buy a second forecast."""
    today = now.astimezone(league.zone).date()
    in_range = Game.objects.filter(season__league=league, status=Status.SCHEDULED, date__range=(today, today + RANGE))
    frozen = LedgerEntry.objects.filter(game=OuterRef("pk"), frozen_at__lte=now)
    had_result = GameChange.objects.filter(game=OuterRef("pk"), after__status__in=DECIDED)
    return [game for game in in_range.exclude(Exists(frozen) & Exists(had_result)) if game.starts_at(league) > now]


def _facts(league: League, game: Game, forecast: dict[str, Any]) -> dict[str, Any]:
    scheduled = {name: getattr(game, name) for name in ("date", "number", "home_id", "away_id", "neutral")}
    scores = {name: None for name in ("home_score", "away_score") if math.isnan(forecast[name])}
    return scheduled | forecast | scores | {"frozen_at": game.starts_at(league)}


def _close(league: League, entries: dict[int, LedgerEntry], now: dt.datetime) -> list[int]:
    """Freeze the open entries whose game turns out to have started. Returns the others, to be withdrawn."""
    games, withdrawn = Game.objects.in_bulk(entries), []
    for game_id, entry in entries.items():
        game = games.get(game_id)
        if game and entry.is_between(game) and _started_since(entry.written_at, game, league, now):
            entry.frozen_at = min(game.starts_at(league), now)
            entry.save(update_fields=["frozen_at"])
        else:
            withdrawn.append(entry.pk)
    return withdrawn


def _started_since(written_at: dt.datetime, game: Game, league: League, now: dt.datetime) -> bool:
    start = game.starts_at(league)
    return written_at < start and (game.is_decided or (game.status == Status.SCHEDULED and start <= now))


def _rejoin(league: League, since: dt.date) -> bool:
    """A game that was deleted and entered again, or merged with its double, is still the game that was forecast."""
    entries = league.ledger.filter(date__gte=since)
    lost = _by_identity(entries.exclude(Exists(Game.objects.filter(pk=OuterRef("game")))), "game")
    same_days = Game.objects.filter(season__league=league, date__in={date for date, *_ in lost})
    games = _by_identity(same_days.exclude(Exists(LedgerEntry.objects.filter(game=OuterRef("pk")))), "pk")
    moves = {lost[identity]: games[identity] for identity in lost.keys() & games.keys()}
    for old_id, game_id in moves.items():
        league.ledger.filter(game=old_id).update(game=game_id)
    return bool(moves)


def _by_identity(rows: QuerySet, game_id: str) -> dict[tuple[Any, ...], int]:
    facts = rows.values_list(game_id, "date", "number", "home", "away")
    return {(date, number, frozenset(teams)): id for id, date, number, *teams in facts}
