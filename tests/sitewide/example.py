"""A small site with one of everything, in which every name is awkward."""

import datetime as dt
from dataclasses import asdict
from types import SimpleNamespace

from axes.models import AccessAttempt
from django.contrib.auth.models import Group

from rankings.formats.outside import OutsideForecast
from rankings.models.bracket import Bracket
from rankings.models.branding import Branding
from rankings.models.game import Game
from rankings.models.history import Source
from rankings.models.imports import ColumnChoice, Feed, HeldChange, Import
from rankings.models.inbox import FanNote, Report
from rankings.models.outside import OutsideForecasts, OutsideRanking
from rankings.models.team import School
from rankings.publishing.catch_up import catch_up
from rankings.scores.brackets import bracket_from_ranking
from rankings.scores.importing.source import Choices
from rankings.scores.importing.steps import advance
from rankings.scores.invitations import invite
from rankings.scores.outside import fill
from rankings.scores.states import state_of
from rankings.scores.write import Author, save_games
from tests import builders
from tests.desk import people

DAY = dt.timedelta(days=1)
TEAMS = "Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir"


def awkward(word):
    """A formula, markup, quotes, TeX, format strings, Hebrew, a control character and a line break."""
    return f"=1+1 {word}\"'><script>$\\x$ %s{{0}} שלום\x08;\r\nX-Evil:1"


def build():
    league = builders.make_league(name=awkward("League"), association=awkward("Union"))
    other = builders.make_league("other", "soccer")  # never gets a season
    today = league.today()
    last = builders.make_season(league, today.year, today - 400 * DAY, today - 300 * DAY)
    season = builders.make_season(league, today.year + 1, today - 35 * DAY, today + 60 * DAY)
    teams = [_play(each) for each in (last, season)][-1]
    School.objects.create(name=awkward("School"), slug="school").teams.add(teams[0])
    Branding.objects.create(name=awkward("Site"), accent="#aa3311")
    played, coming = _correct_a_score(season, teams[0]), _schedule(league, teams, today)
    catch_up(league.pk)
    _compare(league, teams, played)
    users = _people(league, other, teams)
    return SimpleNamespace(
        league=league,
        season=season,
        teams=teams,
        played=played,
        coming=coming,
        bracket=_bracket(season, today),
        sessions={who: client.cookies["sessionid"].value for who, client in users.items()},
        users={who: client.user for who, client in users.items()},
        report=_inbox(teams, played, coming, users["rival coach"].user),
        upload=_imports(league, played, users["scorekeeper"].user),
        invitation=invite(league, teams[0], awkward("Label"))[1],
    )


def _play(season):
    places = [{"conference": awkward(f"Conf{n // 3}"), "division": awkward(f"Div{n % 2}")} for n in range(len(TEAMS))]
    teams = [builders.make_team(season, name, **place) for name, place in zip(TEAMS, places, strict=True)]
    builders.play_round_robin(season, TEAMS)
    for team, name in zip(teams, TEAMS, strict=True):
        team.name = awkward(name)
        team.save()
    return teams


def _correct_a_score(season, team):
    game = season.games.of_team(team.pk).in_order().last()
    game.home_score += 40
    save_games(season.league, [game], Author(Source.DESK, note=awkward("Note")))
    return Game.objects.get(pk=game.pk)


def _schedule(league, teams, today):
    games = [Game(home=teams[n], away=teams[n + 1], date=today + (2 - n) * DAY, time=dt.time(19)) for n in range(5)]
    save_games(league, games, builders.AUTHOR)
    return Game.objects.get(pk=games[0].pk)


def _bracket(season, today):
    made = bracket_from_ranking(season, awkward("Cup"), today + 9 * DAY, 6, regions=[awkward("N"), awkward("S")])
    return Bracket.objects.get(pk=made.pk)


def _compare(league, teams, game):
    link = {"league": league, "url": "https://example.com/?a=1&b='2'"}
    ranks = {name: rank for rank, name in enumerate([*TEAMS, awkward("Nobody")], 1)}
    OutsideRanking.objects.create(**link, source=awkward("Poll"), date=game.date, ranks=ranks)
    name, upload = dict(zip(teams, TEAMS, strict=True)), OutsideForecasts(**link)
    row = OutsideForecast(2, awkward("Tipster"), game.date, name[game.home], name[game.away], 0, 3.0, 0.6)
    fill(upload, [row, row._replace(line=3, home=awkward("Nobody"))])
    upload.save()


def _people(league, other, teams):
    Group.objects.create(name=awkward("Group"))
    AccessAttempt.objects.create(username=awkward("Guesser"), failures_since_start=1)
    return {
        "coach": people.coach("user-coach", teams[0]),
        "rival coach": people.coach("user-rival", teams[1]),
        "scorekeeper": people.scorekeeper(league, "user-keeper"),
        "scorekeeper of another league": people.scorekeeper(other, "user-stranger"),
        "staff with no permission": people.staff(name="user-staff"),
        "admin": people.signed_in("user-admin", is_staff=True, is_superuser=True, email="admin@example.com"),
    }


def _inbox(teams, played, coming, rival):
    FanNote.objects.create(game=played, game_version=played.version, text=awkward("Fan"))
    sides = {"home": coming.home, "away": coming.away, "home_score": 61, "away_score": 50}
    return Report.objects.create(team=teams[1], user=rival, game=coming, date=coming.date, **sides)


def _imports(league, game, scorekeeper):
    ColumnChoice.objects.create(league=league, shape=awkward("Shape"), columns={})
    feed = Feed.objects.create(league=league, url="https://example.com/", enabled=False, failure=awkward("Failure"))
    HeldChange.objects.create(feed=feed, game=game, before=state_of(game), after=state_of(game) | {"home_score": 9})
    newcomer = awkward("New").replace('"', '""')
    data = f'date,home,away,home_score,away_score\n{game.date},Ash,"{newcomer}",70,60\n'.encode()
    upload = Import.objects.create(
        league=league, user=scorekeeper, name=awkward("File"), data=data, choices=asdict(Choices())
    )
    advance(upload.pk)
    return upload
