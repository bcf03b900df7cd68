"""A feed's changes that would undo what a person did by hand wait for review."""

from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import Q

from rankings.models.game import Game
from rankings.models.history import GameChange, Source
from rankings.models.imports import Feed, HeldChange
from rankings.scores.bulk import delete_rows
from rankings.scores.importing.plan import Change, Plan
from rankings.scores.states import FACTS, State, game_in, state_of
from rankings.scores.write import Author, ConflictError, Problem, save_games

BY_HAND = (Source.ADMIN, Source.DESK, Source.REPORT, Source.REVERT)
SCORES = ("home_score", "away_score")


def hold_back(plan: Plan) -> list[Change]:
    """Take out of the plan, and return, the changes that would undo a correction or count a re-dated result twice."""
    if not plan.changes:
        return []
    set_by_hand: dict[int, State] = defaultdict(dict)
    removed = set()
    # Of an import, only its corrections: else a league's first load would hold back all that the feed brings.
    by_hand = Q(changeset__source__in=BY_HAND) | Q(changeset__source=Source.IMPORT, is_correction=True)
    history = GameChange.objects.filter(by_hand, changeset__league=plan.league)
    for game_id, before, after in history.order_by("pk").values_list("game", "before", "after"):
        if after:
            set_by_hand[game_id] |= _entered(before, after)
        if before and (not after or game_in(before).identity != game_in(after).identity):
            removed.add(game_in(before).identity)

    def undoes(change: Change) -> bool:
        if change.before is None:
            return change.game.identity in removed
        now, proposed = _before(change), state_of(change.game)
        return any(now[name] == value != proposed[name] for name, value in set_by_hand[change.game.pk].items())

    held: list[Change] = []
    going: list[Change] = []
    for change in plan.changes:
        if stored := plan.redated.get(change.where):
            moved = Game(**stored | {"date": change.game.date, "number": change.game.number})
            held.append(Change(change.where, moved, stored))
        else:
            (held if undoes(change) else going).append(change)
    plan.changes = going
    return held


def _entered(before: State | None, after: State) -> State:
    """The facts that a person set. Scheduling a game by hand says nothing about its result."""
    before = before or state_of(game_in({name: after[name] for name in ("date", "time")}))
    names = {name for name in FACTS if before[name] != after[name]}
    return {name: after[name] for name in (names.union(SCORES) if names.intersection(SCORES) else names)}


def _before(change: Change) -> State:
    return state_of(Game(**(change.before or {})))


@transaction.atomic
def keep_for_review(feed: Feed, changes: list[Change]) -> None:
    """Make the waiting list match what the feed says now. What was dismissed stays so while nothing changes."""
    wanted = {_key(change.game.pk, state_of(change.game)): change for change in changes}
    outdated = []
    for held in feed.held_changes.all():
        change = wanted.get(key := _key(held.game_id, held.after))
        if change and held.before == (change.before and _before(change)):
            del wanted[key]
        else:
            outdated.append(held.pk)
    delete_rows(feed.held_changes.all(), outdated)
    HeldChange.objects.bulk_create(
        HeldChange(feed=feed, game_id=c.game.pk, before=c.before and _before(c), after=state_of(c.game))
        for c in wanted.values()
    )


def _key(game_id: int | None, state: State) -> tuple[Any, ...]:
    return game_id, *(state[name] for name in FACTS)


@transaction.atomic
def accept(held: HeldChange, user: Any) -> None:
    """Raises RefusedError if the game is no longer as the review showed it."""
    if held.game and state_of(held.game) != held.before:
        raise ConflictError([Problem(held.game, "The game has changed since the feed was read. Check the feed again.")])
    game = game_in(held.after, pk=held.game_id, version=held.game.version if held.game else 0)
    save_games(held.feed.league, [game], Author(Source.FEED, user, "Accepted after review"))
    held.delete()
