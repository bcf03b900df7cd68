"""A league's games and teams as the CSVs that bring it back whole."""

import datetime as dt
from collections.abc import Callable
from typing import Any

from django.db.models import F, QuerySet

from rankings.formats.spreadsheet import write_csv
from rankings.models.game import Game
from rankings.models.league import League
from rankings.models.team import Membership
from rankings.publishing.rows import plain_rows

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


def _clock(time: dt.time | None) -> str | None:
    return None if time is None else time.isoformat("seconds" if time.second else "minutes")


FLAGS = ("neutral", "really_played", "in_standings", "rated")
WRITTEN_AS: dict[str, Callable[[Any], object]] = {"time": _clock, **dict.fromkeys(FLAGS, int)}


def games_csv(league: League) -> str:
    games = Game.objects.filter(season__league=league)
    games = games.order_by("date", F("time").asc(nulls_last=True), "number", "home__name", "away__name")
    return _as_csv(games, GAME_COLUMNS)


def teams_csv(league: League) -> str:
    teams = Membership.objects.filter(season__league=league).order_by("season__year", "team__name")
    return _as_csv(teams, TEAM_COLUMNS)


def _as_csv(rows: QuerySet[Any], columns: dict[str, str]) -> str:
    values = zip(*plain_rows(rows, *columns.values()), strict=True)  # nothing at all if there are no rows
    cells = (
        map(WRITTEN_AS[name], each) if name in WRITTEN_AS else each for name, each in zip(columns, values, strict=False)
    )
    return write_csv(list(columns), zip(*cells, strict=True))
