"""The rating methods, in the order of their tabs and of their turn in a replay."""

from rankings.engine.method import Column, Method, Predictor
from rankings.engine.methods.adjusted_margin import ADJUSTED_MARGIN
from rankings.engine.methods.elo import ELO
from rankings.engine.methods.power import POWER
from rankings.engine.methods.resume import RESUME
from rankings.engine.sports import Sport

METHODS: dict[str, Method] = {method.key: method for method in (POWER, ADJUSTED_MARGIN, ELO, RESUME)}

COLUMNS: dict[str, Column] = {column.key: column for method in METHODS.values() for column in method.columns}
METHOD_OF_COLUMN: dict[str, Method] = {column.key: method for method in METHODS.values() for column in method.columns}


def predictors(sport: Sport) -> list[Predictor]:
    return [predictor for method in METHODS.values() for predictor in method.predictors_for(sport)]
