"""What each of a league's methods says about a meeting."""

from typing import Any

import numpy as np

from rankings.engine.games import Matchups
from rankings.engine.method import Prediction, Predictor
from rankings.engine.methods import COLUMNS
from rankings.engine.ranks import EQUAL_AT_DECIMALS
from rankings.publishing.ranking import Ranking
from rankings.web.games.meeting import Meeting
from rankings.web.kit.columns import NumberColumn, ProbabilityColumn, TextColumn
from rankings.web.kit.labels import rating_label
from rankings.web.kit.tables import Table


class OpinionsTable(Table):
    caption = "What each method says"

    method = TextColumn("Method")
    pick = TextColumn("Picks")
    margin = NumberColumn("By", title="The margin that it expects. Rankings that only reward wins give none")

    class Meta:
        orderable = False


def opinions_table(meeting: Meeting, ranking: Ranking) -> OpinionsTable:
    """Both teams must be in the ranking."""
    home, away = (np.array([ranking.place_of[team.id]]) for team in (meeting.home, meeting.away))
    matchup = Matchups(home, away, np.array([meeting.pair.neutral]))
    label = "Chance, if no tie" if meeting.sport.ties_are_common else "Chance"
    rows = (
        _row(meeting, predictor, predictor.predict(ranking.table, matchup))
        for method in ranking.league.methods
        for predictor in method.predictors_for(meeting.sport)
        # The other columns of adjusted margin are plain averages, there to be beaten on the accuracy pages.
        if predictor.key == method.key or predictor.picks_only
    )
    return OpinionsTable(rows, extra_columns=[("chance", ProbabilityColumn(label, bar=False))])


def _row(meeting: Meeting, predictor: Predictor, said: Prediction) -> dict[str, Any]:
    margin, chance, lean = (float(values[0]) for values in said)
    if predictor.key == "power" and meeting.forecast:
        margin = meeting.forecast.margin  # which allows for a short match
    row: dict[str, Any] = {"method": rating_label(COLUMNS[predictor.key])}
    if np.isnan(lean):
        return row | {"pick": "Too few games to say"}
    lean = round(lean, EQUAL_AT_DECIMALS)
    pick = meeting.home.name if lean > 0 else meeting.away.name if lean < 0 else "Even"
    return row | {"pick": pick, "margin": abs(margin), "chance": chance if lean >= 0 else 1 - chance}
