"""A season's games as they stood on one evening, for standings and odds."""

import datetime as dt
from collections.abc import Collection

import numpy as np
from django.db.models import Q

from rankings.engine.arrays import Ints, positions
from rankings.engine.standings import Schedule
from rankings.models.game import DECIDED, RESULT_FIELDS, Stage, Status
from rankings.publishing.game_lines import day_numbers, outcomes_of, read_lines, sorted_by
from rankings.publishing.ranking import Ranking

ORDER = ("date", "time", "number")
FIELDS = (*ORDER, "home_id", "away_id", "neutral", "stage", "in_standings", *RESULT_FIELDS)


def load_schedule(
    ranking: Ranking, members: Ints, as_of: dt.date | None, also: Collection[int]
) -> tuple[Schedule, int]:
    """The members' games and those in `also`, in the order of play, and the count of teams, unrated ones included."""
    rated_ids = ranking.table.team_ids
    games = ranking.season.games.filter(status__in=(Status.SCHEDULED, *DECIDED)).exclude(stage=Stage.EXHIBITION)
    if len(members) < len(rated_ids):
        ids = rated_ids[members].tolist()
        games = games.filter(Q(home__in=ids) | Q(away__in=ids) | Q(pk__in=also))
    stored = sorted_by(read_lines(games, *FIELDS), *ORDER, "id")
    playing, sides = np.unique([stored.home_id, stored.away_id], return_inverse=True)
    team_ids = np.concatenate([rated_ids, np.setdiff1d(playing, rated_ids)])
    home, away = positions(playing, team_ids)[sides]
    days, (outcome, by_forfeit) = day_numbers(stored), outcomes_of(stored, ranking.league.sport_rules)
    played = (stored.status != Status.SCHEDULED.value) & (days <= (as_of or dt.date.max).toordinal())
    schedule = Schedule(
        home=home,
        away=away,
        neutral=stored.neutral,
        id=stored.id,
        day=days,
        outcome=np.where(played, outcome, np.nan),
        margin=np.where(played & ~by_forfeit, stored.home_score - stored.away_score, 0),
        in_standings=stored.in_standings & (stored.stage == Stage.REGULAR.value),
    )
    return schedule, len(team_ids)
