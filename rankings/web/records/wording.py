"""A change to a game, in words."""

import datetime as dt
from collections.abc import Iterable

from rankings.engine.sports import Sport
from rankings.models.game import Stage, Status, pairing
from rankings.models.history import GameChange
from rankings.models.team import Team
from rankings.scores.states import State, game_in
from rankings.scores.wording import Names, forfeiting_side
from rankings.web.kit.numbers import day

DELETED_TEAM = "(deleted team)"


def names_in(states: Iterable[State | None]) -> Names:
    ids = {state[side] for state in states if state for side in ("home_id", "away_id")}
    return dict.fromkeys(ids, DELETED_TEAM) | dict(Team.objects.filter(pk__in=ids).values_list("pk", "name"))


def names_in_changes(changes: Iterable[GameChange]) -> Names:
    return names_in(state for change in changes for state in (change.before, change.after))


def last_state(change: GameChange) -> State:
    """The game after the change or, if that deleted it, before."""
    return change.after or change.before or {}


def teams_of(state: State, names: Names) -> str:
    return pairing(names[state["away_id"]], names[state["home_id"]], state["neutral"])


def played_on(state: State) -> str:
    return day(dt.date.fromisoformat(state["date"]))


def was_and_now(before: State | None, after: State | None, names: Names, sport: Sport) -> tuple[str, str]:
    """Only what differs. For a new or deleted game, its result."""
    if before is None or after is None:
        return _result(before, names, sport) if before else "", _result(after, names, sport) if after else "Removed"
    differing = [
        pair
        for pair in zip(_facts(before, names, sport), _facts(after, names, sport), strict=True)
        if pair[0] != pair[1]
    ]
    return "; ".join(was for was, _ in differing), "; ".join(now for _, now in differing)


def _result(state: State, names: Names, sport: Sport) -> str:
    if state["home_score"] is None and state["status"] != Status.FORFEIT:
        return str(Status(state["status"]).label)
    parts = []
    if state["home_score"] is not None:
        sides = sorted(("home", "away"), key=lambda side: (-state[f"{side}_score"], state[f"{side}_id"]))
        parts += [f"{names[state[f'{side}_id']]} {state[f'{side}_score']}" for side in sides]
    if side := forfeiting_side(game_in(state), sport):
        parts.append(f"{names[state[f'{side}_id']]} forfeited")
    if side := state["shootout_winner"]:
        parts.append(f"{names[state[f'{side}_id']]} won the shoot-out")
    return ", ".join(parts)


def _facts(state: State, names: Names, sport: Sport) -> list[str]:
    overtimes = state["overtimes"]
    return [
        _result(state, names, sport),
        teams_of(state, names),
        played_on(state),
        f"starts at {state['time'][:5]}" if state["time"] else "no start time",
        f"game {state['number']} of the day",
        "regular season" if state["stage"] == Stage.REGULAR else state["stage"],
        f"{overtimes or 'no'} overtime{'s' if overtimes > 1 else ''}",
        f"best of {state['best_of']}" if state["best_of"] else "length from the score",
        "played, not a forfeit" if state["really_played"] else "a forfeit if the score is one",
        "in the standings" if state["in_standings"] else "not in the standings",
    ]
