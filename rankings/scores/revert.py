"""Taking changes back."""

from collections.abc import Iterable
from typing import cast

from django.db import transaction

from rankings.models.game import Game
from rankings.models.history import Changeset, GameChange
from rankings.models.league import League
from rankings.publishing.marks import touch
from rankings.scores.states import State, game_in, state_of
from rankings.scores.write import Author, ConflictError, Problem, save_games


@transaction.atomic
def revert(league: League, changes: Iterable[GameChange], author: Author) -> Changeset | None:
    """Put each game back as it was before its change, unless any of them has been changed again since."""
    touch(league.pk)
    changes = list(changes)
    current = Game.objects.filter(season__league=league).in_bulk([change.game_id for change in changes])
    restored, deleted, conflicts = [], [], []
    for change in changes:
        game = current.get(change.game_id)
        now = state_of(game) if game else None
        if now == change.before:
            continue
        if now != change.after:
            shown = game or game_in(cast(State, change.after))
            conflicts.append(Problem(shown, f"The game of {shown.date} has been changed since. Revert that first."))
        elif change.before:
            restored.append(game_in(change.before, pk=change.game_id, version=game.version if game else 0))
        elif game:
            deleted.append(game)
    if conflicts:
        raise ConflictError(conflicts)
    return save_games(league, restored, author, deleted)
