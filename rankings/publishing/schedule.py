"""A season's games as they stood on one evening, for standings and odds."""

import datetime as dt
from collections.abc import Collection

import numpy as np
from django.db.models import Q

from rankings.engine.arrays import Ints, positions
from rankings.engine.standings import Schedule
from rankings.models.game import DECIDED, RESULT_FIELDS, Stage, Status, result_of
from rankings.publishing.inputs import OUTCOMES
from rankings.publishing.ranking import Ranking

FIELDS = ("pk", "home", "away", "neutral", "date", "stage", "in_standings", *RESULT_FIELDS)


def load_schedule(
    ranking: Ranking, members: Ints, as_of: dt.date | None, also: Collection[int]
) -> tuple[Schedule, int]:
    """The members' games and those in `also`, in the order of play, and the count of teams, unrated ones included."""
    rated_ids, sport = ranking.table.team_ids, ranking.league.sport_rules
    games = ranking.season.games.filter(status__in=(Status.SCHEDULED, *DECIDED)).exclude(stage=Stage.EXHIBITION)
    if len(members) < len(rated_ids):
        ids = rated_ids[members].tolist()
        games = games.filter(Q(home__in=ids) | Q(away__in=ids) | Q(pk__in=also))
    rows = []
    for pk, home, away, neutral, date, stage, counts, *result in games.in_order().values_list(*FIELDS):
        status, home_score, away_score = result[:3]
        outcome, margin = np.nan, 0
        if status != Status.SCHEDULED and date <= (as_of or date):
            winner, by_forfeit = result_of(sport, *result)
            outcome, margin = OUTCOMES[winner], 0 if by_forfeit else home_score - away_score
        rows.append((pk, home, away, date.toordinal(), neutral, counts and stage == Stage.REGULAR, outcome, margin))
    columns = np.array(rows, float).reshape(-1, 8).T
    (game_ids, homes, aways, days), (neutrals, in_standings) = columns[:4].astype(np.int64), columns[4:6].astype(bool)
    team_ids = np.concatenate([rated_ids, np.setdiff1d([homes, aways], rated_ids)])
    sides = positions(homes, team_ids), positions(aways, team_ids)
    return Schedule(*sides, neutrals, game_ids, days, columns[6], columns[7], in_standings), len(team_ids)
