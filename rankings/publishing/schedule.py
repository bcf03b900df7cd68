"""A season's games as they stood on one evening, for standings and odds."""

import datetime as dt
from collections.abc import Collection

import numpy as np
from django.db.models import Q

from rankings.engine.arrays import Ints, positions
from rankings.engine.standings import Schedule
from rankings.models.game import DECIDED, Stage, Status
from rankings.publishing.game_columns import game_columns
from rankings.publishing.ranking import Ranking


def load_schedule(
    ranking: Ranking, members: Ints, as_of: dt.date | None, also: Collection[int]
) -> tuple[Schedule, int]:
    """The members' games and those in `also`, in the order of play, and the count of teams, unrated ones included."""
    rated_ids = ranking.table.team_ids
    games = ranking.season.games.filter(status__in=(Status.SCHEDULED, *DECIDED)).exclude(stage=Stage.EXHIBITION)
    if len(members) < len(rated_ids):
        ids = rated_ids[members].tolist()
        games = games.filter(Q(home__in=ids) | Q(away__in=ids) | Q(pk__in=also))
    stored = game_columns(games, ranking.league.sport_rules, "stage", "in_standings")
    team_ids = np.concatenate([rated_ids, np.setdiff1d([stored["home"], stored["away"]], rated_ids)])
    played = (stored["status"] != Status.SCHEDULED.value) & (stored["day"] <= (as_of or dt.date.max).toordinal())
    schedule = Schedule(
        home=positions(stored["home"], team_ids),
        away=positions(stored["away"], team_ids),
        neutral=stored["neutral"],
        id=stored["id"],
        day=stored["day"],
        outcome=np.where(played, stored["outcome"], np.nan),
        margin=np.where(played & ~stored["by_forfeit"], stored["home_score"] - stored["away_score"], 0),
        in_standings=stored["in_standings"].astype(bool) & (stored["stage"] == Stage.REGULAR.value),
    )
    order = np.lexsort([stored[name] for name in ("id", "number", "minute", "day")])
    return schedule[order], len(team_ids)
