"""A league's games and teams as the CSVs that bring it back whole."""

import datetime as dt

from django.db.models import F

from rankings.formats.spreadsheet import write_csv
from rankings.models.game import Game
from rankings.models.league import League
from rankings.models.team import Membership

GAME_COLUMNS = {
    "season": "season__year",
    "date": "date",
    "home": "home__name",
    "away": "away__name",
    **{name: name for name in ("home_score", "away_score", "neutral", "overtimes", "stage")},
    "game": "number",
    **{name: name for name in ("time", "status", "forfeited_by", "shootout_winner", "best_of")},
    **{name: name for name in ("really_played", "in_standings")},
}
TEAM_COLUMNS = {
    "season": "season__year",
    "team": "team__name",
    **{name: name for name in ("conference", "division", "rated", "starting_rating")},
    "known_as": "name",
    "school": "team__school__name",
}


def games_csv(league: League) -> str:
    games = Game.objects.filter(season__league=league)
    games = games.order_by("date", F("time").asc(nulls_last=True), "number", "home__name", "away__name")
    return write_csv(list(GAME_COLUMNS), (list(map(_cell, row)) for row in games.values_list(*GAME_COLUMNS.values())))


def teams_csv(league: League) -> str:
    teams = Membership.objects.filter(season__league=league).order_by("season__year", "team__name")
    return write_csv(list(TEAM_COLUMNS), (list(map(_cell, row)) for row in teams.values_list(*TEAM_COLUMNS.values())))


def _cell(value: object) -> object:
    if isinstance(value, dt.time):
        return value.isoformat("seconds" if value.second else "minutes")
    return int(value) if isinstance(value, bool) else value
