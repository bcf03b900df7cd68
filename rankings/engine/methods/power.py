"""Power: the adjusted-margin regression with a memory of earlier seasons, tuned to each league, to forecast games."""

from rankings.engine.arrays import Floats
from rankings.engine.day import Day
from rankings.engine.forecast import outlook, predict, rating_gap
from rankings.engine.games import NO_GAMES, Games, Matchups
from rankings.engine.method import Column, Method, Prediction, Predictor
from rankings.engine.methods import totals
from rankings.engine.power import calibration, hosts
from rankings.engine.power.carry import keep_carried_rating
from rankings.engine.power.constants import USUAL, in_use, put_in_use
from rankings.engine.power.easing import bend_of, share_shown
from rankings.engine.power.preseason import Preseason, preseason
from rankings.engine.power.regression import Evidence, Layout, Regression, evidence
from rankings.engine.power.tuning import relearn
from rankings.engine.season import Season
from rankings.engine.table import Table


def _open(season: Season, last_season: Table | None, table: Table) -> None:
    # Until tuning has run, last season's constants are the best that there are.
    constants = {**(in_use(last_season) if last_season else USUAL), **season.constants}
    put_in_use(constants, table)
    start = preseason(season, last_season, constants)
    start.keep_in(table)
    calibration.open_season(season.sport, last_season, table)
    hosts.open_season(last_season, table)
    table.figures["power_bend"] = bend_of(constants, season.sport)
    layout = Layout.of(season.teams)
    beliefs = layout.beliefs(start, constants)
    _publish(layout, beliefs.seen, NO_GAMES, beliefs, table)


def _advance(day: Day, table: Table) -> None:
    _record_forecasts(day, table)
    if not len(day.today):
        return
    said = outlook(table, day.today)
    errors = day.today.margin - said.margin
    calibration.learn(day.today, errors, said.lead, said.widening, table)
    hosts.learn(day.today, errors, table)
    start = Preseason.kept_in(table)
    constants = relearn(day, start, in_use(table))
    put_in_use(constants, table)
    bend = table.figures["power_bend"] = bend_of(constants, day.season.sport)
    layout, games = Layout.of(day.season.teams), day.so_far
    rows = evidence(layout.beliefs(start, constants), games, constants, bend)
    unknowns = Regression(layout.design(games)).solve(rows, layout.kept_in(table))
    _publish(layout, unknowns, games, rows, table)


def _record_forecasts(day: Day, table: Table) -> None:
    """Keep what the replay's own columns leave out. Power's part of the table is still the evening before's."""
    forecast = predict(table, day.today, day.season.sport)
    table.games |= {f"power_{part}": getattr(forecast, part) for part in ("spread", "tie", "home_score", "away_score")}


def _publish(layout: Layout, unknowns: Floats, games: Games, rows: Evidence, table: Table) -> None:
    count = len(table.team_ids)
    layout.keep(unknowns, table)
    keep_carried_rating(games, in_use(table), table.figures["power_bend"], table)
    ratings = table.teams["power"]
    told = rows.weight[layout.size :] * share_shown(rating_gap(table, games), table.figures["power_bend"]) ** 3
    table.teams["power_uncertainty"] = table.figures["power_noise"] * _doubt(rows.weight[:count], games, told)
    totals.split(table, "power", ratings - ratings.sum() / max(count, 1))


def _doubt(pulls: Floats, games: Games, told: Floats) -> Floats:
    """Each rating's standard error, in units of one game's noise. A game tells less if the opponent is little known.

    The exact figure would need the inverse of the regression's matrix, whose cost grows with the cube of the league.
    """
    sureness = pulls + games.sum_by_team(told, told, len(pulls))
    for_home, for_away = told * (1 - told / sureness[games.away]), told * (1 - told / sureness[games.home])
    return (pulls + games.sum_by_team(for_home, for_away, len(pulls))) ** -0.5


def _predict(table: Table, matchups: Matchups) -> Prediction:
    said = outlook(table, matchups)
    return Prediction(said.margin, said.home_win_if_decided, said.margin)


POWER = Method(
    key="power",
    label="Power",
    summary="How strong each team is today, from its scores, its opponents and its earlier seasons.",
    columns=(
        Column(
            "power",
            "Power",
            "Lead over an average team at a neutral site. In a mismatch the real margin is often smaller",
            2,
            signed=True,
        ),
        Column(
            "power_uncertainty",
            "±",
            "Uncertainty: the true rating is this close about two times in three, and less often in a first season",
            digits=2,
            ranked=False,
            higher_is_better=False,
        ),
        Column("power_offense", "O", "Offense: the projected score against an average defense", 2, needs_points=True),
        Column("power_defense", "D", "Defense: what it takes off an opponent's O", 2, signed=True, needs_points=True),
    ),
    predictors=(Predictor("power", "Power", _predict),),
    open=_open,
    advance=_advance,
    has_preseason_value=True,
)
