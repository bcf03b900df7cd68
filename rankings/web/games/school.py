"""A school's teams in all of its sports, in as many queries as a single team takes."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass, replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rankings.models.game import Game
from rankings.models.season import Season, current_season
from rankings.models.team import School, Team
from rankings.publishing.forecasts import forecast_evening, forecast_pairs
from rankings.publishing.history import latest_tables, snapshots_as_of
from rankings.publishing.listings import listings_by_season
from rankings.publishing.ranking import Ranking
from rankings.web.kit.labels import division_label, rating_label
from rankings.web.teams.profile import opening_season
from rankings.web.teams.schedule import NO_RESULTS, Record, TeamGame, record_of, season_entries
from rankings.web.teams.standing import Standing, standing


@dataclass(frozen=True)
class Card:
    team: Team
    name: str
    season: Season | None = None  # None for a team that has been in none
    division: str = ""
    rating_label: str = ""
    standing: Standing | None = None
    record: Record = NO_RESULTS
    last: TeamGame | None = None
    next: TeamGame | None = None


def school_page(request: HttpRequest, school: str) -> HttpResponse:
    if not (found := School.objects.filter(slug=school).first()):
        raise Http404("There is no school at this address.")
    teams = found.teams.select_related("league").order_by("league__association", "league__name", "name")
    cards = _cards(list(teams.prefetch_related("league__seasons", "memberships")))
    return render(request, "games/school.html", {"school": found, "cards": _with_forecasts(cards)})


def _cards(teams: list[Team]) -> list[Card]:
    season_of = {team: season for team in teams if (season := _season(team))}
    seasons = list(season_of.values())
    tables, listings = latest_tables(seasons), listings_by_season(seasons)
    # By date, as naming the seasons would have SQLite read all of their games.
    since = min((season.start for season in seasons), default=dt.date.max)
    games = list(Game.objects.of_teams(teams).filter(date__gte=since).in_order())

    def card(team: Team) -> Card:
        if not (season := season_of.get(team)):
            return Card(team, team.name)
        table, listed = tables.get(season.pk), listings[season.pk]
        own = [game for game in games if game.season_id == season.pk and team.pk in (game.home_id, game.away_id)]
        entries, today = season_entries(season, team.pk, own, listed), team.league.today()
        ranking = table and Ranking.of_table(season, table, listed)
        column = ranking.opening_method.columns[0] if ranking else None
        return Card(
            team,
            listed[team.pk].name,
            season,
            division=division_label(listed[team.pk].division),
            rating_label=rating_label(column) if column else "",
            standing=standing(ranking, column, team.pk) if ranking and column else None,
            record=record_of(entries),
            last=next((entry for entry in reversed(entries) if entry.played), None),
            next=next((entry for entry in entries if entry.to_play and entry.game.date >= today), None),
        )

    return list(map(card, teams))


def _season(team: Team) -> Season | None:
    ids = {membership.season_id for membership in team.memberships.all()}
    own = [season for season in team.league.seasons.all() if season.pk in ids]
    return opening_season(own[::-1], current_season(team.league)) if own else None


def _with_forecasts(cards: list[Card]) -> list[Card]:
    """Of each card's next game."""
    evenings = defaultdict(list)
    for card in cards:
        if card.next:
            evenings[card.next.game.season_id].append(forecast_evening(card.next.game))
    snapshots = {season_id: iter(found) for season_id, found in snapshots_as_of(evenings).items()}

    def with_forecast(card: Card) -> Card:
        if not (card.next and card.next.game.season_id in snapshots):
            return card
        game = card.next.game
        (forecast,) = forecast_pairs(next(snapshots[game.season_id]).table(), card.next.sport, [game])
        return replace(card, next=replace(card.next, forecast=forecast))

    return list(map(with_forecast, cards))
