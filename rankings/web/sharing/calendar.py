"""A team's schedule and results as a calendar that people subscribe to."""

import datetime as dt

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from icalendar import Calendar, Event

from rankings.engine.weeks import DAY
from rankings.formats.cells import INVISIBLE
from rankings.models.league import League
from rankings.models.team import Team
from rankings.publishing.listings import listings
from rankings.web.kit import words
from rankings.web.teams.lookup import team_view
from rankings.web.teams.schedule import TeamGame, season_entries

GAME_LENGTH = dt.timedelta(hours=2)
SEASONS_KEPT = 2  # so that results stay in people's calendars when the next season is entered
REFRESH = dt.timedelta(hours=3)


@team_view
def team_calendar(request: HttpRequest, team: Team) -> HttpResponse:
    league, calendar = team.league, Calendar()
    name = _one_line(f"{team.name} ({league.name}{', simulated' * league.is_demo})")
    for key, value in {"prodid": "-//Fieldhouse//Schedule//EN", "version": "2.0", "name": name}.items():
        calendar.add(key, value)
    calendar.add("x-wr-calname", calendar["name"])
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    for season in reversed(league.seasons.filter(memberships__team=team).order_by("-start")[:SEASONS_KEPT]):
        for entry in season_entries(season, team.pk, season.games.of_team(team.pk).in_order(), listings(season)):
            calendar.add_component(_event(request, league, entry))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, league: League, entry: TeamGame) -> Event:
    game, event = entry.game, Event()
    start = game.starts_at(league).astimezone(dt.UTC) if game.time else game.date
    for key, value in {
        "uid": f"{league.slug}-{game.pk}-{entry.team.id}@fieldhouse",
        "dtstamp": timezone.now(),
        "sequence": game.version,
        "dtstart": start,
        "dtend": start + (GAME_LENGTH if game.time else DAY),
        "summary": _one_line(_title(entry)),
        "description": ", ".join([_one_line(league.name), *words.occasion(game)]),
        "status": "CANCELLED" if game.status in words.CALLED_OFF else "CONFIRMED",
        "url": request.build_absolute_uri(entry.url),
    }.items():
        event.add(key, value)
    return event


def _title(entry: TeamGame) -> str:
    pairing = f"{entry.team.name} {entry.versus} {entry.opponent.name}"
    return pairing if entry.to_play else f"{pairing} ({entry.result or entry.game.status})"


def _one_line(text: str) -> str:
    """A calendar may hold no control character."""
    return " ".join(INVISIBLE.sub("", text).split())
