"""One game: its result or its preview, and the forecast that was published for it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from rankings.models.game import Game
from rankings.publishing.forecasts import Pair, forecast_evening
from rankings.publishing.ledger import frozen_forecast
from rankings.web.games.meeting import Meeting
from rankings.web.games.preview import chart_response, preview
from rankings.web.kit import words
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import Selection, find_league
from rankings.web.teams.schedule import TeamGame


def game_page(request: HttpRequest, league: str, game: int) -> HttpResponse:
    meeting, found = _find(league, game)
    context = preview(meeting) | _facts(meeting, found)
    context |= {"margins_chart": f"{request.path}margins.svg", "ratings_chart": f"{request.path}ratings.svg"}
    return render_page(request, "games/game.html", context)


def game_chart(request: HttpRequest, league: str, game: int, chart: str) -> HttpResponse:
    return chart_response(_find(league, game)[0], chart)


def _find(slug: str, game_id: int) -> tuple[Meeting, Game]:
    league = find_league(slug)
    seasons = {season.pk: season for season in league.seasons.order_by("-start")}
    game = Game.objects.filter(season__in=seasons, pk=game_id).first()
    if game is None:
        raise Http404(f"{league.name} has no such game. It may have been deleted.")
    game.season = seasons[game.season_id]
    selection = Selection(league, list(seasons.values()), game.season, forecast_evening(game))
    return Meeting(selection, game.season, Pair(game.home_id, game.away_id, game.neutral), game), game


def _facts(meeting: Meeting, game: Game) -> dict[str, Any]:
    league, home, away = meeting.selection.league, meeting.home, meeting.away
    sides = TeamGame(game, meeting.sport, away, home), TeamGame(game, meeting.sport, home, away)
    frozen = frozen_forecast(league, game)
    margin = words.played_margin(game, meeting.sport)
    return {
        "game": game,
        "sides": list(zip(meeting.contenders, sides, strict=True)),
        "entry": sides[1],
        "headline": _headline(sides) if game.is_decided else meeting.title,
        "state": words.state(game, league.today()),
        "clock": words.clock(game.time),
        "occasion": words.occasion(game),
        "outcome": "" if margin is None else words.won_by(margin, home.name, away.name),
        "frozen": frozen,
        "frozen_lead": frozen and words.lead(frozen.forecast.margin, home.name, away.name),
    }


def _headline(sides: tuple[TeamGame, TeamGame]) -> str:
    """Ash 70, Birch 68 (OT)."""
    first = max(sides, key=lambda side: side.letter == "W")
    if not first.scores:
        return f"{first.team.name} over {first.opponent.name} by forfeit"
    ending = f" ({first.ending})" if first.ending else ""
    return f"{first.team.name} {first.scores[0]}, {first.opponent.name} {first.scores[1]}{ending}"
