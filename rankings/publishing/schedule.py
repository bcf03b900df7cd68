"""A season's games as they stood on one evening, for standings and odds."""

import datetime as dt
from collections.abc import Collection
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from django.db.models import Q

from rankings.engine.arrays import Ints, positions
from rankings.engine.standings import Schedule
from rankings.models.game import DECIDED, RESULT_FIELDS, GameQuerySet, Stage, Status, result_of
from rankings.publishing.inputs import OUTCOMES
from rankings.publishing.ranking import Ranking

FIELDS = ("pk", "home", "away", "neutral", "date", "stage", "in_standings", *RESULT_FIELDS)


def load_schedule(
    ranking: Ranking, members: Ints, as_of: dt.date | None, also: Collection[int]
) -> tuple[Schedule, int]:
    """The members' games and those in `also`, in the order of play, and the count of teams, unrated ones included."""
    rated_ids = ranking.table.team_ids
    games = ranking.season.games.filter(status__in=(Status.SCHEDULED, *DECIDED)).exclude(stage=Stage.EXHIBITION)
    if len(members) < len(rated_ids):
        ids = rated_ids[members].tolist()
        games = games.filter(Q(home__in=ids) | Q(away__in=ids) | Q(pk__in=also))
    stored = _columns(games.in_order())
    ids, homes, aways = (np.array(stored[name], np.int64) for name in ("pk", "home", "away"))
    team_ids = np.concatenate([rated_ids, np.setdiff1d([homes, aways], rated_ids)])
    days = np.array([date.toordinal() for date in stored["date"]], np.int64)
    played = (np.array(stored["status"], object) != Status.SCHEDULED.value) & (
        days <= (as_of or dt.date.max).toordinal()
    )
    results = list(map(partial(result_of, ranking.league.sport_rules), *(stored[name] for name in RESULT_FIELDS)))
    margins = np.array(stored["home_score"], float) - np.array(stored["away_score"], float)
    schedule = Schedule(
        home=positions(homes, team_ids),
        away=positions(aways, team_ids),
        neutral=np.array(stored["neutral"], bool),
        id=ids,
        day=days,
        outcome=np.where(played, [OUTCOMES[winner] for winner, _ in results], np.nan),
        margin=np.where(played & ~np.array([by_forfeit for _, by_forfeit in results], bool), margins, 0),
        in_standings=np.array(stored["in_standings"], bool)
        & (np.array(stored["stage"], object) == Stage.REGULAR.value),
    )
    return schedule, len(team_ids)


def _columns(games: GameQuerySet) -> dict[str, tuple[Any, ...]]:
    """Straight from the driver, which returns dates and flags itself. Django's pass over them doubles the time."""
    rows = chain.from_iterable(games.values_list(*FIELDS).query.get_compiler(games.db).execute_sql())
    return dict(zip(FIELDS, list(zip(*rows, strict=True)) or [()] * len(FIELDS), strict=True))
