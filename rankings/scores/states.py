"""A game's facts as plain values, the form that its history keeps."""

import datetime as dt
from collections.abc import Iterable
from operator import attrgetter, itemgetter
from typing import Any

from rankings.models.game import DECIDED, RESULT_FIELDS, Game
from rankings.models.league import League
from rankings.scores.bulk import among

State = dict[str, Any]

FACTS = (
    "date",
    "time",
    "number",
    "home_id",
    "away_id",
    "neutral",
    "stage",
    "overtimes",
    "best_of",
    "in_standings",
    *RESULT_FIELDS,
)
# A change to any of these is shown to the public once the game has a result.
CORRECTABLE = ("date", "home_id", "away_id", "neutral", "stage", "overtimes", *RESULT_FIELDS)

_facts_of = attrgetter(*FACTS)
_DEFAULTS = {field.attname: field.get_default() for field in Game._meta.concrete_fields}
_in_field_order = itemgetter(*_DEFAULTS)


def game_with(values: dict[str, Any]) -> Game:
    """`Game(**values)`, but quicker, as Django is when it is given every field in order."""
    return Game(*_in_field_order(_DEFAULTS | values))


def state_of(game: Game) -> State:
    return _state(_facts_of(game))


def stored_states(league: League, ids: Iterable[int]) -> dict[int, tuple[int, State]]:
    """The version and state of each of these games that the league has."""
    # Given the league as a condition, SQLite would go through all its games for each batch of ids.
    rows = among(Game.objects.values_list("season__league", "pk", "version", *FACTS), "pk", ids)
    return {pk: (version, _state(facts)) for league_id, pk, version, *facts in rows if league_id == league.pk}


def _state(facts: Iterable[Any]) -> State:
    state = dict(zip(FACTS, facts, strict=True))
    state["date"], state["time"] = state["date"].isoformat(), state["time"] and state["time"].isoformat()
    return state


def game_in(state: State, pk: int | None = None, version: int = 0) -> Game:
    """An unsaved game with these facts."""
    date, time = dt.date.fromisoformat(state["date"]), state["time"] and dt.time.fromisoformat(state["time"])
    return game_with(state | {"date": date, "time": time, "id": pk, "version": version})


def is_result(state: State | None) -> bool:
    return state is not None and state["status"] in DECIDED


def is_correction(before: State | None, after: State | None) -> bool:
    if before is None or not is_result(before):
        return False
    return after is None or any(before[name] != after[name] for name in CORRECTABLE)
