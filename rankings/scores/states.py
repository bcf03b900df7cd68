"""A game's facts as plain values, the form that its history keeps."""

import datetime as dt
from typing import Any

from rankings.models.game import DECIDED, RESULT_FIELDS, Game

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


def state_of(game: Game) -> State:
    state = {name: getattr(game, name) for name in FACTS}
    return state | {"date": game.date.isoformat(), "time": None if game.time is None else game.time.isoformat()}


def game_in(state: State, **more: Any) -> Game:
    """An unsaved game with these facts."""
    when = {
        "date": dt.date.fromisoformat(state["date"]),
        "time": state["time"] and dt.time.fromisoformat(state["time"]),
    }
    return Game(**(state | when | more))


def is_result(state: State | None) -> bool:
    return state is not None and state["status"] in DECIDED


def is_correction(before: State | None, after: State | None) -> bool:
    if before is None or not is_result(before):
        return False
    return after is None or any(before[name] != after[name] for name in CORRECTABLE)
