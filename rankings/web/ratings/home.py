"""The home page: every league with its top teams."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rankings.models.league import League
from rankings.publishing.ranking import Ranking, current_season
from rankings.web.kit.numbers import record
from rankings.web.ratings.leaders import leaders

TOP_TEAMS = 5


def home(request: HttpRequest) -> HttpResponse:
    leagues = League.objects.order_by("is_demo", "association", "name")
    pending = leagues.filter(stale_marks__isnull=False).distinct().values_list("name", flat=True)
    seasons = {league: current_season(league) for league in leagues.prefetch_related("seasons")}
    rankings = {ranking.league: ranking for ranking in Ranking.latest_of([*filter(None, seasons.values())])}
    cards = [_card(league, rankings.get(league)) for league in seasons]
    return render(request, "ratings/home.html", {"cards": cards, "pending": pending})


def _card(league: League, ranking: Ranking | None) -> dict[str, Any]:
    if not ranking:
        return {"league": league}
    method = ranking.opening_method
    top = leaders(ranking, method, TOP_TEAMS)
    ties = bool(ranking.values("ties").any())
    rows = [(leader, record(*ranking.record(leader.place), show_ties=ties)) for leader in top.teams]
    return {"league": league, "ranking": ranking, "method": method, "group": top.group, "leaders": rows}
