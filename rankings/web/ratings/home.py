"""The home page: every league with its top teams."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rankings.models.league import League
from rankings.publishing.ranking import Ranking, current_season
from rankings.web.ratings.leaders import leaders

TOP_TEAMS = 5


def home(request: HttpRequest) -> HttpResponse:
    leagues = League.objects.order_by("is_demo", "association", "name")
    pending = leagues.filter(stale_marks__isnull=False).distinct().values_list("name", flat=True)
    return render(request, "ratings/home.html", {"cards": [_card(league) for league in leagues], "pending": pending})


def _card(league: League) -> dict[str, Any]:
    season = current_season(league)
    ranking = Ranking.as_of(season) if season else None
    if not ranking:
        return {"league": league}
    method = ranking.opening_method
    top = leaders(ranking, method, TOP_TEAMS)
    rows = [(leader, ranking.record(leader.place).replace("-", "–")) for leader in top.teams]
    return {"league": league, "ranking": ranking, "method": method, "group": top.group, "leaders": rows}
