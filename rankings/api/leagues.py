import datetime as dt
from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router

from rankings.api.paging import Page, Paging, page_of
from rankings.api.values import Shape
from rankings.models.league import League
from rankings.web.kit.selection import find_league

router = Router()


class SeasonOut(Shape):
    year: int
    start: dt.date
    end: dt.date


class LeagueOut(Shape):
    slug: str = Field(description="Names the league in every other path")
    name: str
    association: str
    sport: str
    time_zone: str
    simulated: bool = Field(description="True for the demo, whose teams and scores are invented")
    methods: list[str] = Field(description="The keys of the rankings that the league publishes")
    seasons: list[SeasonOut]


class LeaguePage(Page):
    items: list[LeagueOut]


@router.get("/leagues", response=LeaguePage)
def list_leagues(request: HttpRequest, paging: Query[Paging]) -> dict:
    """Every league on this site."""
    leagues = League.objects.order_by("slug").prefetch_related("seasons")
    return page_of(request, paging, leagues, lambda page: [_describe(league) for league in page])


@router.get("/leagues/{slug:league}", response=LeagueOut)
def get_league(request: HttpRequest, league: str) -> dict:
    """One league, with its seasons."""
    return _describe(find_league(league))


def _describe(league: League) -> dict[str, Any]:
    return {name: getattr(league, name) for name in ("slug", "name", "association", "sport", "time_zone")} | {
        "simulated": league.is_demo,
        "methods": [method.key for method in league.methods],
        "seasons": list(league.seasons.all()),
    }
