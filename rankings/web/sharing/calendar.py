"""A team's schedule and results as a calendar that people subscribe to."""

import datetime as dt

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event

from rankings.formats.cells import INVISIBLE
from rankings.models.game import Game, Status
from rankings.models.team import Team
from rankings.web.games import words
from rankings.web.teams.lookup import team_view

GAME_LENGTH = dt.timedelta(hours=2)
SEASONS_KEPT = 2  # so that results stay in people's calendars when the next season is entered
REFRESH = dt.timedelta(hours=3)


@team_view
def team_calendar(request: HttpRequest, team: Team) -> HttpResponse:
    league, calendar = team.league, Calendar()
    name = one_line(f"{team.name} ({league.name}{', simulated' * league.is_demo})")
    for key, value in {"prodid": "-//Fieldhouse//Schedule//EN", "version": "2.0", "name": name}.items():
        calendar.add(key, value)
    calendar.add("x-wr-calname", calendar["name"])
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    seasons = list(team.memberships.order_by("-season__start").values_list("season", flat=True)[:SEASONS_KEPT])
    for game in Game.objects.filter(season__in=seasons).of_team(team.pk).select_related("home", "away").in_order():
        calendar.add_component(_event(request, team, game))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, team: Team, game: Game) -> Event:
    league, event = team.league, Event()
    start = game.starts_at(league).astimezone(dt.UTC) if game.time else game.date
    called_off = game.status in (Status.POSTPONED, Status.CANCELLED)
    for key, value in {
        "uid": f"{league.slug}-{game.pk}-{team.pk}@fieldhouse",
        "dtstamp": timezone.now(),
        "sequence": game.version,
        "dtstart": start,
        "dtend": start + (GAME_LENGTH if game.time else dt.timedelta(days=1)),
        "summary": one_line(_title(team, game)),
        "description": ", ".join([one_line(league.name), *words.occasion(game)]),
        "status": "CANCELLED" if called_off else "CONFIRMED",
        "url": request.build_absolute_uri(reverse("game", args=[league.slug, game.pk])),
    }.items():
        event.add(key, value)
    return event


def _title(team: Team, game: Game) -> str:
    at_home, sport = game.home_id == team.pk, team.league.sport_rules
    pairing = f"{team.name} {'vs' if at_home or game.neutral else 'at'} {game.away if at_home else game.home}"
    if not game.is_decided:
        return pairing if game.status == Status.SCHEDULED else f"{pairing} ({game.status})"
    winner, by_forfeit = game.result(sport)
    outcome = "T" if not winner else "W" if (winner == "home") == at_home else "L"
    scores = (game.home_score, game.away_score) if at_home else (game.away_score, game.home_score)
    parts = (outcome, not by_forfeit and "{}–{}".format(*scores), words.ending(game, sport))
    return f"{pairing} ({' '.join(part for part in parts if part)})"


def one_line(text: str) -> str:
    """A calendar may hold no control character."""
    return " ".join(INVISIBLE.sub("", text).split())
