"""One result as a person gives it, and what it makes of a game."""

import copy
from dataclasses import dataclass, replace

from django.db import transaction

from rankings.formats.records import OTHER_SIDE
from rankings.models.game import Game, Status
from rankings.models.inbox import Ending
from rankings.models.league import League
from rankings.publishing.marks import touch
from rankings.scores.states import state_of
from rankings.scores.surprise import Doubt, doubt_about
from rankings.scores.write import Author, ConflictError, Problem, RefusedError, check_games, save_games

UNPLAYED = (Ending.POSTPONED, Ending.CANCELLED, Ending.SCHEDULED)


class SurpriseError(Exception):
    """Nothing was saved, because the score is hard to believe."""

    def __init__(self, game: Game, doubt: Doubt) -> None:
        super().__init__("Is this score right?")
        self.game, self.doubt = game, doubt


@dataclass(frozen=True)
class Entry:
    home_score: int | None = None
    away_score: int | None = None
    overtimes: int | None = None  # None keeps the game's
    ending: str = Ending.PLAYED

    def with_scores_swapped(self) -> "Entry":
        return replace(self, home_score=self.away_score, away_score=self.home_score)

    def from_other_side(self) -> "Entry":
        """The same result, for a game that lists the teams the other way round."""
        side, _, event = self.ending.partition("_")
        ending = f"{OTHER_SIDE[side]}_{event}" if side and side in OTHER_SIDE else self.ending
        return replace(self.with_scores_swapped(), ending=ending)

    def applied_to(self, stored: Game) -> Game:
        """A copy of the game with this result. Giving the score that it already has keeps how it ended."""
        game = copy.copy(stored)
        score = (None, None) if self.ending in UNPLAYED else (self.home_score, self.away_score)
        if self.ending or score != (game.home_score, game.away_score):
            game.home_score, game.away_score = score
            self._set_ending(game)
        if self.overtimes is not None and self.ending not in UNPLAYED:
            game.overtimes = self.overtimes
        if game.overtimes and score == (None, None):
            raise RefusedError([Problem(game, "Enter the score before marking overtime.")])
        return game

    def _set_ending(self, game: Game) -> None:
        side, _, event = self.ending.partition("_")
        game.forfeited_by = side if event == "forfeit" else ""
        game.shootout_winner = side if event == "shootout" else ""
        game.really_played = self.ending == Ending.REALLY_PLAYED
        if game.home_score is None and game.away_score is None:
            game.overtimes = 0
            game.status = self.ending if self.ending in UNPLAYED else Status.SCHEDULED
        else:
            game.status = Status.FINAL
        if game.forfeited_by:
            game.status = Status.FORFEIT


@transaction.atomic
def enter(league: League, game: Game, entry: Entry, author: Author, *, sure: bool = False) -> Game:
    """Give a game a result. The game is new, or carries the version that its editor saw.

    If the stored game already says the same there is nothing to conflict with, so a save can safely be sent twice.
    """
    touch(league.pk)
    stored = Game.objects.filter(pk=game.pk).first() or game
    wanted = entry.applied_to(stored)
    if stored is not game and state_of(wanted) == state_of(stored):
        transaction.set_rollback(True)  # so that the page cache is kept
        return stored
    if stored.version != game.version:
        raise ConflictError([Problem(stored, "Someone else changed this game while you had it open.")])
    if problems := check_games(league, [wanted]):
        raise RefusedError(problems)
    is_new_score = (wanted.home_score, wanted.away_score) != (stored.home_score, stored.away_score)
    if is_new_score and not sure and (doubt := doubt_about(wanted, league.sport_rules)):
        raise SurpriseError(wanted, doubt)
    save_games(league, [wanted], author)
    return wanted
