"""What a rating method declares. Tables, exports, the API and the accuracy pages follow from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rankings.engine.arrays import Floats
from rankings.engine.day import Day
from rankings.engine.games import Matchups
from rankings.engine.season import Season
from rankings.engine.sports import Sport
from rankings.engine.table import Table


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    meaning: str
    digits: int = 1
    signed: bool = False
    ranked: bool = True
    higher_is_better: bool = True
    needs_points: bool = False  # left out where the score is in sets
    week_old: str = ""  # not stored: it shows this other column as of seven days before


class Prediction(NamedTuple):
    """From the home side, and NaN where the predictor has nothing to say."""

    margin: Floats
    probability: Floats  # of a home win, given that the game is not tied
    lean: Floats  # its sign picks the winner


@dataclass(frozen=True)
class Predictor:
    key: str
    label: str
    # Use a figure only in array arithmetic: the weekly backtest passes one that has a value for each matchup.
    predict: Callable[[Table, Matchups], Prediction]
    needs_points: bool = False
    picks_only: bool = False
    is_baseline: bool = False


@dataclass(frozen=True)
class Method:
    """One tab of the rankings. Its first column orders the table."""

    key: str
    label: str
    summary: str
    columns: tuple[Column, ...]
    predictors: tuple[Predictor, ...]
    open: Callable[[Season, Table | None, Table], None]  # fills the opening table, given last season's final one
    advance: Callable[[Day, Table], None]  # brings a copy of the evening before's table through the day
    has_preseason_value: bool = False
    needs_linked_teams: bool = False  # always ranks within groups, not only once they prove to be separate tiers
    predicts: bool = True  # else it rewards wins alone

    def columns_for(self, sport: Sport) -> list[Column]:
        return [column for column in self.columns if not (column.needs_points and sport.in_sets)]

    def predictors_for(self, sport: Sport) -> list[Predictor]:
        return [predictor for predictor in self.predictors if not (predictor.needs_points and sport.in_sets)]
