"""Raymond Cheong's adjusted margin: least squares on `home margin = r[home] - r[away] + HCA`."""

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from rankings.engine.arrays import Floats, root_mean_square
from rankings.engine.day import Day
from rankings.engine.games import Matchups
from rankings.engine.method import Column, Method, Prediction, Predictor
from rankings.engine.season import Season
from rankings.engine.solver import Vector, solve
from rankings.engine.table import Table

# Below this many games' worth of evidence, the home term cannot be told apart from the ratings.
LEAST_HOME_EVIDENCE = 1e-6
# The sport's typical spread counts as this many earlier errors, so that one lucky forecast is not taken for skill.
PRIOR_ERRORS = 5


class Fit(NamedTuple):
    with_home: Floats
    without_home: Floats
    home_advantage: float  # NaN when left out


def fit(day: Day, *, use_home: bool = True, start: Fit | None = None) -> Fit:
    """Both regressions from one matrix L, of games played less meetings.

    With `L x` = each team's summed margins and `L y` = its home games less its away games, AASM is x, and
    AASM+HCA is `x - HCA y`, where HCA is the margin that x leaves over at hosted games, per unit that y leaves over.
    """
    margins, hosted = day.so_far.regulation_margin, day.so_far.hosted
    home_surplus = day.total(hosted, -hosted)
    # Solved as x + iy, so one pass over L serves both. Of all the answers, the one nearest to 0 sums to zero in each
    # group. So does the one nearest to an earlier fit, as groups only ever join.
    target = day.total(margins, -margins) + 1j * home_surplus
    both = solve(day.played, day.meetings, target, _both_in(start) if start else None)
    plain, hosting = np.where(day.played > 0, both.real, np.nan), both.imag
    evidence = hosted.sum() - home_surplus @ hosting
    if not (use_home and evidence > LEAST_HOME_EVIDENCE):
        return Fit(plain, plain, np.nan)
    advantage = float((hosted @ margins - home_surplus @ both.real) / evidence)
    return Fit(plain - advantage * hosting, plain, advantage)


def _both_in(earlier: Fit) -> Vector:
    """The x + iy that a fit came from, with 0 for what it does not tell."""
    advantage = earlier.home_advantage if abs(earlier.home_advantage) > LEAST_HOME_EVIDENCE else np.inf
    return np.nan_to_num(earlier.without_home + 1j * ((earlier.without_home - earlier.with_home) / advantage))


def _margin(key: str, table: Table, matchups: Matchups) -> Floats:
    margin = matchups.gap(table.teams[key])
    if key == "apa":
        return -margin
    if key == "aasm_hca":
        margin = margin + np.nan_to_num(table.figures["hca"]) * matchups.hosted
    if key in ("aasm_hca", "aasm"):
        margin = np.where(matchups.gap(table.teams["group"]) == 0, margin, np.nan)
    return margin


def _predict(key: str, table: Table, matchups: Matchups) -> Prediction:
    margin = _margin(key, table, matchups)
    spread = np.sqrt(table.figures[f"{key}_squared_errors"] / table.figures[f"{key}_forecasts"])
    return Prediction(margin, ndtr(margin / spread), margin)


def _open(season: Season, last_season: Table | None, table: Table) -> None:
    for column in ADJUSTED_MARGIN.columns_for(season.sport):
        if not column.week_old:
            table.teams[column.key] = table.unknown()
    table.figures["hca"] = np.nan
    for predictor in ADJUSTED_MARGIN.predictors_for(season.sport):
        errors, count = f"{predictor.key}_squared_errors", f"{predictor.key}_forecasts"
        table.figures[errors] = (
            last_season.figures[errors] if last_season else PRIOR_ERRORS * season.sport.typical_spread**2
        )
        table.figures[count] = last_season.figures[count] if last_season else PRIOR_ERRORS
        table.figures[f"{predictor.key}_sigma"] = np.nan


def _advance(day: Day, table: Table) -> None:
    teams, figures, games = table.teams, table.figures, day.so_far
    too_early = figures["provisional"] and figures["groups"] > 1
    start = Fit(teams["aasm_hca"], teams["aasm"], figures["hca"])
    teams["aasm_hca"], teams["aasm"], figures["hca"] = fit(day, use_home=not too_early, start=start)
    teams["sos"] = day.opponents_mean(teams["aasm_hca"])
    teams["asm"] = day.mean(games.regulation_margin, -games.regulation_margin)
    if not day.season.sport.in_sets:
        teams["aps"] = day.mean(games.home_score, games.away_score)
        teams["apa"] = day.mean(games.away_score, games.home_score)
    for predictor in ADJUSTED_MARGIN.predictors_for(day.season.sport):
        _measure_errors(predictor.key, day, table)


def _measure_errors(key: str, day: Day, table: Table) -> None:
    """σ is the fit to the games so far. Probabilities use the errors of real forecasts instead, which are larger."""
    residuals = day.so_far.regulation_margin - _margin(key, table, day.so_far)
    table.figures[f"{key}_sigma"] = np.nan if table.figures["provisional"] else root_mean_square(residuals)
    errors = day.today.margin - table.games[f"{key}_margin"]
    table.figures[f"{key}_squared_errors"] += float(np.nansum(errors**2))
    table.figures[f"{key}_forecasts"] += int(np.count_nonzero(~np.isnan(errors)))


COLUMNS = (
    Column("aasm_hca", "AASM+HCA", "Average margin, adjusted for opponents and home advantage", 2, signed=True),
    Column("sos", "SOS", "Strength of schedule: the opponents' average AASM+HCA", 2, signed=True),
    Column("last_week", "Last week", "AASM+HCA seven days earlier", 2, signed=True, week_old="aasm_hca"),
    Column("aasm", "AASM", "Average margin, adjusted for opponents only", 2, signed=True),
    Column("asm", "ASM", "Average scoring margin", 2, signed=True),
    Column("aps", "APS", "Average points scored", needs_points=True),
    Column("apa", "APA", "Average points allowed", higher_is_better=False, needs_points=True),
)

ADJUSTED_MARGIN = Method(
    key="aasm_hca",
    label="Adjusted margin",
    summary="By how much a team would beat an average one at a neutral site, going by this season's scores alone.",
    columns=COLUMNS,
    predictors=tuple(
        Predictor(column.key, column.label, partial(_predict, column.key), column.needs_points)
        for column in COLUMNS
        if column.key not in ("sos", "last_week")
    ),
    open=_open,
    advance=_advance,
    needs_linked_teams=True,
)
