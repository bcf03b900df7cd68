import datetime as dt
from functools import partial
from typing import Annotated, Any

from django.http import Http404, HttpRequest
from ninja import Field, Query, Router

from rankings.api.forecasts import ForecastOut, describe_forecast
from rankings.api.paging import Page, Paging, page_of
from rankings.api.parameters import When, select_season
from rankings.api.teams import TeamName
from rankings.api.values import Shape
from rankings.models.game import Game, Side, Stage, Status
from rankings.models.season import Season
from rankings.publishing.forecasts import forecast_games
from rankings.publishing.listings import REMOVED, listings
from rankings.web.kit.selection import find_league
from rankings.web.teams.lookup import find_team

router = Router()

# JSON Schema's "time" would promise an offset from UTC.
LocalTime = Annotated[dt.time, Field(json_schema_extra={"format": "time-local"})]


class GameFilter(When):
    date: dt.date | None = Field(None, description="Only the games of this day")
    team: str = Field("", description="Only this team's games, by its slug")
    status: Status | None = Field(None, description=f"Only games that are {', '.join(Status.values)}")


class GameOut(Shape):
    id: int
    season: int
    date: dt.date
    time: LocalTime | None = Field(description="In the league's time zone")
    number: int = Field(description="2 for a doubleheader's second game")
    home: TeamName
    away: TeamName
    neutral: bool
    stage: Stage
    status: Status
    home_score: int | None
    away_score: int | None
    overtimes: int
    winner: Side | None = Field(description="Takes forfeits and shoot-outs into account")
    by_forfeit: bool
    forecast: ForecastOut | None = Field(description="From the evening before; null if a team is not rated")


class GamePage(Page):
    items: list[GameOut]


@router.get("/leagues/{slug:league}/games", response=GamePage)
def list_games(request: HttpRequest, league: str, only: Query[GameFilter], paging: Query[Paging]) -> dict:
    """A season's schedule and results, in the order of play."""
    selection, season = select_season(request, league)
    games = season.games.filter(**only.model_dump(include={"date", "status"}, exclude_none=True))
    if only.team:
        games = games.of_team(find_team(selection.league, only.team).pk)
    return page_of(request, paging, games.in_order(), partial(_describe, season))


@router.get("/leagues/{slug:league}/games/{int:game}", response=GameOut)
def get_game(request: HttpRequest, league: str, game: int) -> dict:
    """One game."""
    found = Game.objects.filter(season__league=find_league(league), pk=game).select_related("season__league").first()
    if found is None:
        raise Http404("This league has no such game.")
    return _describe(found.season, [found])[0]


def _describe(season: Season, games: list[Game]) -> list[dict[str, Any]]:
    teams, forecasts = listings(season), forecast_games(season.league, games)
    results = [game.result(season.league.sport_rules) for game in games]
    return [
        vars(game)
        | {
            "season": season.year,
            "home": teams.get(game.home_id, REMOVED),
            "away": teams.get(game.away_id, REMOVED),
            "winner": winner or None,
            "by_forfeit": by_forfeit,
            "forecast": describe_forecast(forecasts.get(game.pk)),
        }
        for game, (winner, by_forfeit) in zip(games, results, strict=True)
    ]
