"""Games and results in words. A score always stands beside its team's name, so that no order has to be guessed."""

from collections.abc import Mapping

from rankings.engine.sports import Sport
from rankings.formats.records import OTHER_SIDE
from rankings.models.game import Game, pairing
from rankings.scores.surprise import Doubt

Names = Mapping[int, str]


def fixture(game: Game, names: Names) -> str:
    number = f", game {game.number}" if game.number > 1 else ""
    return pairing(names[game.away_id], names[game.home_id], game.neutral) + number


def score_line(game: Game, away: str, home: str) -> str:
    """Ash 21 at Birch 28, or with no score, Ash at Birch."""
    if game.home_score is not None:
        away, home = f"{away} {game.away_score}", f"{home} {game.home_score}"
    return pairing(away, home, game.neutral)


def forfeiting_side(game: Game, sport: Sport) -> str:
    """Whether it was entered as a forfeit or as the score that stands for one. Empty for any other game."""
    winner, by_forfeit = game.result(sport)
    return OTHER_SIDE[winner] if by_forfeit else ""


def overtime(game: Game, sport: Sport) -> str:
    if not game.overtimes:
        return ""
    return sport.extra_time or ("OT" if game.overtimes == 1 else f"{game.overtimes}OT")


def ending(game: Game, sport: Sport) -> str:
    """What a bare score would leave out: a forfeit, a shoot-out or overtime."""
    return "forfeit" if forfeiting_side(game, sport) else "shoot-out" if game.shootout_winner else overtime(game, sport)


def standing(game: Game, names: Names, sport: Sport) -> str:
    """Such as "Final, 2OT", "Forfeit by Ash" or "Postponed"."""
    if not game.is_decided:
        return game.status.capitalize()
    side = {"home": names[game.home_id], "away": names[game.away_id]}
    if loser := forfeiting_side(game, sport):
        return f"Forfeit by {side[loser]}"
    shootout = game.shootout_winner and f"{side[game.shootout_winner]} won the shoot-out"
    return ", ".join(filter(None, ("Final", overtime(game, sport), shootout)))


def result(game: Game, names: Names, sport: Sport) -> str:
    """Such as "Ash 21 at Birch 28 (Final, OT)"."""
    line = (
        fixture(game, names) if game.home_score is None else score_line(game, names[game.away_id], names[game.home_id])
    )
    how = standing(game, names, sport)
    return line if how == "Final" else f"{line} ({how})"


def question(game: Game, doubt: Doubt, names: Names, sport: Sport) -> str:
    asked = "Are the scores swapped?" if doubt.looks_swapped else "Is this score right?"
    return f"{asked} You typed {result(game, names, sport)}. {expectation(game, doubt.expected, names, sport)}"


def expectation(game: Game, margin: float, names: Names, sport: Sport) -> str:
    favourite = names[game.home_id if margin > 0 else game.away_id]
    lead = round(abs(margin))
    if lead <= 1:
        return "The ratings expected a close game." if not lead else f"The ratings favoured {favourite}."
    by = "easily" if sport.in_sets else f"by about {lead} {sport.unit}"
    return f"The ratings expected {favourite} to win {by}."
