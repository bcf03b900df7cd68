"""Taking changes back."""

from collections.abc import Iterable

from django.db import transaction

from rankings.models.history import Changeset, GameChange
from rankings.models.league import League
from rankings.publishing.marks import touch
from rankings.scores.states import game_in, stored_states
from rankings.scores.write import Author, ConflictError, Problem, save_games


@transaction.atomic
def revert(league: League, changes: Iterable[GameChange], author: Author) -> Changeset | None:
    """Put each game back as it was before its change, unless any of them has been changed again since."""
    touch(league.pk)
    changes = list(changes)
    current = stored_states(league, [change.game_id for change in changes])
    restored, deleted, conflicts = [], [], []
    for change in changes:
        version, now = current.get(change.game_id, (0, None))
        if now == change.before:
            continue
        if now != change.after:
            shown = game_in(now or change.after or {}, change.game_id)
            conflicts.append(Problem(shown, f"The game of {shown.date} has been changed since. Revert that first."))
        elif change.before:
            restored.append(game_in(change.before, change.game_id, version))
        elif now:
            deleted.append(game_in(now, change.game_id, version))
    if conflicts:
        raise ConflictError(conflicts)
    return save_games(league, restored, author, deleted)
