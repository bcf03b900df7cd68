"""Games and results in words. A score always stands beside its team's name, so that no order has to be guessed."""

from collections.abc import Mapping
from typing import Any

from rankings.engine.sports import Sport
from rankings.models.game import OTHER_SIDE, RESULT_FIELDS, Status, result_of
from rankings.models.season import Season
from rankings.models.team import Team

Names = Mapping[int, str]


def team_names(season: Season) -> dict[int, str]:
    """Every team of the league, by the name that it had that season if it was in it."""
    renamed = season.memberships.exclude(name="").values_list("team", "name")
    return dict(Team.objects.filter(league=season.league_id).order_by().values_list("pk", "name")) | dict(renamed)


def fixture(game: Any, names: Names) -> str:
    number = f", game {game.number}" if game.number > 1 else ""
    return f"{names[game.away_id]} {'vs' if game.neutral else 'at'} {names[game.home_id]}{number}"


def standing(game: Any, names: Names, sport: Sport) -> str:
    """Such as "Final, 2 OT", "Forfeit by Ash" or "Postponed"."""
    if game.status not in (Status.FINAL, Status.FORFEIT):
        return game.status.capitalize()
    side = {"home": names[game.home_id], "away": names[game.away_id]}
    winner, by_forfeit = result_of(sport, *(getattr(game, field) for field in RESULT_FIELDS))
    if by_forfeit:
        return f"Forfeit by {side[OTHER_SIDE[winner]]}"
    parts = ["Final"]
    if game.overtimes:
        parts.append("OT" if game.overtimes == 1 else f"{game.overtimes} OT")
    if game.shootout_winner:
        parts.append(f"{side[winner]} won the shoot-out")
    return ", ".join(parts)


def result(game: Any, names: Names, sport: Sport) -> str:
    """Such as "Ash 21 at Birch 28 (Final, OT)"."""
    line, how = fixture(game, names), standing(game, names, sport)
    if game.home_score is not None:
        at = "vs" if game.neutral else "at"
        line = f"{names[game.away_id]} {game.away_score} {at} {names[game.home_id]} {game.home_score}"
    return line if how == "Final" else f"{line} ({how})"


def expectation(game: Any, margin: float, names: Names, sport: Sport) -> str:
    favourite = names[game.home_id if margin > 0 else game.away_id]
    lead = round(abs(margin))
    if lead <= 1:
        return "The ratings expected a close game." if not lead else f"The ratings favoured {favourite}."
    by = "easily" if sport.in_sets else f"by about {lead} {sport.unit}"
    return f"The ratings expected {favourite} to win {by}."
