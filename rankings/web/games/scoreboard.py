"""The scoreboard: one day's results and coming games."""

import datetime as dt
import math
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse

from rankings.engine.groups import stands_in_tiers
from rankings.engine.weeks import DAY
from rankings.models.game import Game
from rankings.models.season import Season
from rankings.publishing.forecasts import GameForecast, forecast_pairs
from rankings.publishing.listings import REMOVED
from rankings.web.games.score_tables import FixturesTable, ResultsTable
from rankings.web.games.slate import Competitor, Fixture, best_matchups, biggest_upsets
from rankings.web.kit import words
from rankings.web.kit.labels import rating_label
from rankings.web.kit.links import Link, quick_url, with_query
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import Selection, select
from rankings.web.teams.course import rank_by_team

NEARBY_DAYS = 2  # with games, to each side


def scoreboard(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    if not (season := selection.season):
        return render_page(request, "games/scoreboard.html", selection.context())
    today = selection.league.today()
    days = list(season.games.order_by("date").values_list("date", flat=True).distinct())
    day = selection.date or min(days, key=lambda each: abs(each - today), default=today)
    eve = replace(selection, date=day - DAY)
    context = eve.context(day=day, days=_day_links(request, days, day, today), today=today)
    return render_page(request, "games/scoreboard.html", context | _contents(eve, _fixtures(eve, season, day)))


def _fixtures(eve: Selection, season: Season, day: dt.date) -> list[Fixture]:
    league, teams, ranking = eve.league, eve.listings, eve.ranking
    shown = {team.id for team in teams.values() if team.is_in(eve.division, eve.conference)}
    games = [game for game in season.games.filter(date=day).in_order() if {game.home_id, game.away_id} & shown]
    forecasts = forecast_pairs(ranking.table, league.sport_rules, games) if ranking else [None] * len(games)
    ranks = rank_by_team(ranking.table, eve.column.key) if ranking else {}
    in_tiers = ranking and stands_in_tiers(ranking.table)
    team_url, today = eve.team_links(), league.today()

    def side(team_id: int) -> Competitor:
        team = teams.get(team_id, REMOVED)
        return Competitor(team, team_url(team.slug), ranks.get(team_id))

    def fixture(game: Game, forecast: GameForecast | None) -> Fixture:
        away, home = side(game.away_id), side(game.home_id)
        url, tier = quick_url("game", league.slug, game.pk), home.team.division if in_tiers else ""
        return Fixture(game, league.sport_rules, url, away, home, forecast, words.state(game, today), tier)

    def order(each: Fixture) -> tuple[object, ...]:
        return league.division_place(each.tier), each.game.time or dt.time.max, each.best_rank or math.inf

    return sorted(map(fixture, games, forecasts), key=order)


def _contents(eve: Selection, fixtures: list[Fixture]) -> dict[str, Any]:
    unused = ["projected"] * eve.league.sport_rules.in_sets + ["tie"] * (not eve.league.sport_rules.ties_are_common)
    finals = [fixture for fixture in fixtures if fixture.game.is_decided]
    others = [fixture for fixture in fixtures if not fixture.game.is_decided]
    called = [fixture for fixture in finals if fixture.is_sound and fixture.margin]
    return {
        "count": len(fixtures),
        "results": ResultsTable(finals, name="results", caption="Results", exclude=unused),
        "coming": FixturesTable(
            others, name="coming", caption="Coming games", exclude=["score", *unused], prefix="coming-"
        ),
        "best": best_matchups(fixtures, eve.ranking.table) if eve.ranking else [],
        "upsets": biggest_upsets(finals),
        "called": len(called),
        "right": sum(not fixture.favorite_lost() for fixture in called),
        "rating_label": rating_label(eve.column),
    }


def _day_links(request: HttpRequest, days: list[dt.date], day: dt.date, today: dt.date) -> list[Link]:
    earlier, later = [each for each in days if each < day], [each for each in days if each > day]
    nearby = (*earlier[-NEARBY_DAYS:], day, *later[:NEARBY_DAYS])
    labels = {each: "Today" if each == today else f"{each:%a %b}\N{NO-BREAK SPACE}{each.day}" for each in nearby}
    return [Link(label, with_query(request, date=each), each == day) for each, label in labels.items()]
