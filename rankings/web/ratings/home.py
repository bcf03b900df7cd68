"""The home page: every league with its top teams."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from rankings.models.league import League
from rankings.models.season import current_season
from rankings.publishing.history import latest_tables
from rankings.publishing.listings import listings_by_season
from rankings.publishing.ranking import Ranking
from rankings.web.kit.links import quick_url
from rankings.web.kit.numbers import record
from rankings.web.ratings.leaders import deciding_teams, leaders

TOP_TEAMS = 5
CARDS_A_PAGE = 24  # fills rows of one to four


def home(request: HttpRequest) -> HttpResponse:
    leagues = League.objects.order_by("is_demo", "association", "name", "pk")
    page = Paginator(leagues, CARDS_A_PAGE).get_page(request.GET.get("page"))
    shown = list(page)
    rankings = _rankings(shown)
    context = {
        "page": page,
        "cards": [_card(league, rankings.get(league)) for league in shown],
        "pending": League.objects.filter(pk__in=[league.pk for league in shown], stale_marks__isnull=False).distinct(),
        "directory": _directory(leagues) if page.has_other_pages() else [],
    }
    return render(request, "ratings/home.html", context)


def _rankings(leagues: list[League]) -> dict[League, Ranking]:
    """Each rated league's latest, with names for no more teams than it takes to find its leaders."""
    prefetch_related_objects(leagues, "seasons")
    seasons = [season for league in leagues if (season := current_season(league))]
    tables = latest_tables(seasons)
    nameless = [Ranking.of_table(season, tables[season.pk], {}) for season in seasons if season.pk in tables]
    ids = [id for ranking in nameless for id in deciding_teams(ranking, ranking.opening_method, TOP_TEAMS)]
    teams = listings_by_season(seasons, only=ids)
    return {ranking.league: replace(ranking, known_listings=teams[ranking.season.pk]) for ranking in nameless}


def _card(league: League, ranking: Ranking | None) -> dict[str, Any]:
    card = {"league": league, "url": quick_url("rankings", league.slug), "scores": quick_url("scoreboard", league.slug)}
    if not ranking:
        return card
    method = ranking.opening_method
    top = leaders(ranking, method, TOP_TEAMS)
    ties = bool(ranking.values("ties").any())
    rows = [
        (each, quick_url("team", league.slug, each.team.slug), record(*ranking.records[each.place], show_ties=ties))
        for each in top.teams
    ]
    return card | {"ranking": ranking, "method": method, "group": top.group, "leaders": rows}


def _directory(leagues: QuerySet[League]) -> list[tuple[str, SafeString]]:
    """Each association, with links to its leagues. A template would take several times as long over hundreds."""
    links = defaultdict(list)
    for association, slug, name, is_demo in leagues.values_list("association", "slug", "name", "is_demo"):
        links[association].append((quick_url("rankings", slug), f"{name} (simulated)" if is_demo else name))
    return [(name, format_html_join(" ", '<a href="{}">{}</a>', its_links)) for name, its_links in links.items()]
