"""The query parameters that the API shares with the pages. They are declared here and resolved by `select`."""

import datetime as dt

from django.http import Http404, HttpRequest
from ninja import Field, Schema

from rankings.models.season import FIRST_YEAR, LAST_YEAR, Season
from rankings.publishing.ranking import Ranking
from rankings.web.kit.selection import Selection, select


class When(Schema):
    season: int | None = Field(
        None, ge=FIRST_YEAR, le=LAST_YEAR, description="The season's last year. By default, the season of the date"
    )
    date: dt.date | None = Field(
        None, description=f"Such as 2025-03-16, in {FIRST_YEAR} to {LAST_YEAR}. By default, the latest"
    )


class Among(Schema):
    division: str = Field("", description="Only this division")
    conference: str = Field("", description="Only this conference")


def select_season(request: HttpRequest, league: str) -> tuple[Selection, Season]:
    selection = select(request, league)
    if selection.season is None:
        raise Http404("This league has no season yet.")
    return selection, selection.season


def select_ranking(request: HttpRequest, league: str) -> tuple[Selection, Ranking]:
    selection, _ = select_season(request, league)
    if selection.ranking is None:
        raise Http404("This season has not been rated yet.")
    return selection, selection.ranking
