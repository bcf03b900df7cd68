"""Taking changes back."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction

from rankings.models.game import Game
from rankings.models.history import Changeset, GameChange
from rankings.models.league import League
from rankings.publishing.marks import touch
from rankings.scores.states import game_in, stored_states
from rankings.scores.wording import fixture
from rankings.scores.write import Author, ConflictError, Problem, save_games

MOST_NAMED = 10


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
            conflicts.append(game_in(now or change.after or {}, change.game_id))
        elif change.before:
            restored.append(game_in(change.before, change.game_id, version))
        elif now:
            deleted.append(game_in(now, change.game_id, version))
    if conflicts:
        raise ConflictError([Problem(conflicts[0], _changed_since(league, conflicts))])
    return save_games(league, restored, author, deleted)


def _changed_since(league: League, games: list[Game]) -> str:
    names = defaultdict(lambda: "a deleted team", league.teams.values_list("pk", "name"))
    named = "; ".join(f"{fixture(game, names)}, {game.date}" for game in games[:MOST_NAMED])
    if len(games) == 1:
        return f"One game has been changed since. Revert that first: {named}."
    more = f"; and {len(games) - MOST_NAMED:,} more" if len(games) > MOST_NAMED else ""
    return f"{len(games):,} games have been changed since. Revert those first: {named}{more}."
