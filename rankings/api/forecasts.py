import datetime as dt
from typing import Any, Literal

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest
from ninja import Field, Query, Router, Schema

from rankings.api.parameters import When, select_ranking
from rankings.api.teams import TeamName
from rankings.api.values import Shape, known
from rankings.publishing.forecasts import GameForecast, Pair, forecast_pairs
from rankings.web.teams.lookup import find_team

router = Router()


class ForecastOut(Shape):
    as_of: dt.date = Field(description="The last day of games that it was made from")
    margin: float = Field(description="The home side's expected margin")
    spread: float = Field(description="The standard deviation of that margin")
    home_win: float
    tie: float
    away_win: float
    home_score: float | None = Field(description="Null in volleyball")
    away_score: float | None
    unlinked: bool = Field(description="No chain of games joins the two teams, so this is only a guess")


class Sides(Schema):
    home: str = Field(description="A team's slug")
    away: str = Field(description="The other team's slug")
    site: Literal["home", "neutral"] = Field("home", description="home, or neutral")


class MatchupOut(Shape):
    home: TeamName
    away: TeamName
    neutral: bool
    forecast: ForecastOut


@router.get("/leagues/{slug:league}/matchup", response=MatchupOut)
def get_matchup(request: HttpRequest, league: str, sides: Query[Sides], when: Query[When]) -> dict:
    """Power's forecast for any two rated teams."""
    selection, ranking = select_ranking(request, league)
    home, away = (find_team(selection.league, slug) for slug in (sides.home, sides.away))
    if home == away:
        raise BadRequest("A team cannot play itself.")
    pair = Pair(home.pk, away.pk, sides.site == "neutral")
    (forecast,) = forecast_pairs(ranking.table, selection.league.sport_rules, [pair])
    if forecast is None:
        raise Http404("Both teams must be rated in that season.")
    teams = {"home": ranking.listings.get(home.pk, home), "away": ranking.listings.get(away.pk, away)}
    return teams | {"neutral": pair.neutral, "forecast": describe_forecast(forecast)}


def describe_forecast(forecast: GameForecast | None) -> dict[str, Any] | None:
    if forecast is None:
        return None
    return {name: known(value) if isinstance(value, float) else value for name, value in forecast._asdict().items()}
