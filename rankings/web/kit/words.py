"""How a game and its forecast are put into words, on every page that lists one."""

import datetime as dt

from rankings.engine.sports import Sport
from rankings.models.game import Game, Stage, Status
from rankings.publishing.forecasts import GameForecast
from rankings.publishing.listings import Listing
from rankings.web.kit import numbers

CALLED_OFF = (Status.POSTPONED, Status.CANCELLED)


def state(game: Game, today: dt.date) -> str:
    """Where a game without a result stands."""
    if game.status in CALLED_OFF:
        return game.get_status_display()
    if game.status == Status.SCHEDULED and game.date < today:
        return "No score yet"
    return clock(game.time)


def clock(time: dt.time | None) -> str:
    return "" if time is None else f"{time.hour % 12 or 12}:{time.minute:02} {'am' if time.hour < 12 else 'pm'}"


def occasion(game: Game) -> list[str]:
    """Whatever sets a game apart from an ordinary one."""
    notes = (
        game.stage != Stage.REGULAR and game.get_stage_display(),
        game.neutral and "Neutral site",
        game.number > 1 and f"Game {game.number}",
    )
    return [note for note in notes if note]


def projected_scores(forecast: GameForecast, sport: Sport) -> tuple[str, str]:
    """Home, then away. Whole points, unless the sport's scores are small or rounding would hide who is favored."""
    scores = forecast.home_score, forecast.away_score
    whole = sport.unit == "points" and round(scores[0]) != round(scores[1])
    home, away = (numbers.number(score, 0 if whole else 1) for score in scores)
    return home, away


def lead(margin: float, home: str, away: str) -> str:
    """Ash by 3.5."""
    if numbers.is_unknown(margin):
        return ""
    return f"{home if margin > 0 else away} by {abs(margin):.1f}" if round(margin, 1) else "Even"


def played_score(game: Game, sport: Sport) -> tuple[int, int] | None:
    """Home, then away. A forfeit has none, whatever score stands for it."""
    if game.home_score is None or game.away_score is None or game.result(sport)[1]:
        return None
    return game.home_score, game.away_score


def played_margin(game: Game, sport: Sport) -> int | None:
    score = played_score(game, sport)
    return score[0] - score[1] if score else None


def winner_first(score: tuple[int, int] | None) -> str:
    return f"{max(score)}–{min(score)}" if score else ""


def rank_note(team: Listing, rank: int | None) -> str:
    """What stands in small type beside a team's name."""
    return f"#{rank}" if rank else "" if team.rated else "unrated"


def won_by(margin: int, home: str, away: str) -> str:
    return f"{home if margin > 0 else away} by {abs(margin)}" if margin else "Tie"
