"""What makes a game impossible."""

import datetime as dt
from collections.abc import Iterator

from rankings.engine.sports import Sport
from rankings.models.game import Game, Side, Stage, Status

# Well above any real game, and low enough to catch a date or two scores typed into one box.
HIGHEST_SCORE = 400
MOST_OVERTIMES = 30
MOST_GAMES_A_DAY = 20
MATCH_LENGTHS = (1, 3, 5)

_STATUSES, _STAGES, _SIDES = set(Status.values), set(Stage.values), set(Side.values)


def settle_status(game: Game) -> None:
    """Let the status follow from what was entered, so that nobody has to set it."""
    has_score = game.home_score is not None or game.away_score is not None
    if game.forfeited_by and game.status in (Status.SCHEDULED, Status.FINAL):
        game.status = Status.FORFEIT
    elif has_score and game.status == Status.SCHEDULED:
        game.status = Status.FINAL


def faults(game: Game, sport: Sport, today: dt.date) -> Iterator[str]:
    """Why this game cannot be, in words for the person who entered it."""
    if game.home_id == game.away_id:
        yield "A team cannot play itself."
    if game.status not in _STATUSES or game.stage not in _STAGES:
        yield f"“{game.status}” and “{game.stage}” are not a known status and stage."
    if not 1 <= game.number <= MOST_GAMES_A_DAY:
        yield f"The game number must be from 1 to {MOST_GAMES_A_DAY}, not {game.number}."
    if not 0 <= game.overtimes <= MOST_OVERTIMES:
        yield f"The overtimes must be from 0 to {MOST_OVERTIMES}, not {game.overtimes}."
    if game.is_decided and game.date > today:
        yield f"A result cannot be dated in the future ({game.date})."
    if game.best_of is not None and (not sport.in_sets or game.best_of not in MATCH_LENGTHS):
        yield "Only a volleyball match has a length, which is best of 1, 3 or 5."
    if game.status == Status.FORFEIT and game.forfeited_by not in _SIDES:
        yield "A forfeit must name the side that forfeited."
    if game.forfeited_by and game.status != Status.FORFEIT:
        yield f"A {game.status} game cannot also be a forfeit."
    level = game.status == Status.FINAL and game.home_score == game.away_score
    if game.shootout_winner and (not level or sport.in_sets or game.shootout_winner not in _SIDES):
        yield "Only a game that ended level has a shoot-out winner. Enter the score from before the shoot-out."
    yield from _score_faults(game, sport)


def _score_faults(game: Game, sport: Sport) -> Iterator[str]:
    home, away = game.home_score, game.away_score
    if home is None and away is None:
        if game.status == Status.FINAL:
            yield "A final game needs both scores. To take a result back, set its status to scheduled."
    elif home is None or away is None:
        yield f"The {'home' if home is None else 'away'} score is missing. Enter both scores or neither."
    elif min(home, away) < 0:
        yield f"The {'home' if home < away else 'away'} score is {min(home, away)}. A score cannot be negative."
    elif max(home, away) > HIGHEST_SCORE:
        side = "home" if home > away else "away"
        yield f"The {side} score is {max(home, away)}. A score cannot be above {HIGHEST_SCORE}."
    elif not game.is_decided:
        yield f"A {game.status} game cannot have a score. Set its status to final, or clear the score."
    elif sport.in_sets and game.status == Status.FINAL:
        most, fewest = max(home, away), min(home, away)
        if not _is_set_score(most, fewest, game.best_of):
            length = f"best-of-{game.best_of} " if game.best_of else ""
            yield f"No {length}volleyball match can end {most}-{fewest}. Enter the sets won, such as 3-1."
        if game.overtimes:
            yield "A volleyball match has no overtime."


def _is_set_score(most: int, fewest: int, best_of: int | None) -> bool:
    if most == fewest:
        return most == 1 and best_of in (None, 3)  # pool play often stops at two sets
    return 2 * most - 1 in ((best_of,) if best_of else MATCH_LENGTHS)
