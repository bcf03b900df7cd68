"""Rankings that reward wins and ignore margins: Wesley Colley's matrix, the NCAA's RPI, and strength of record."""

from functools import partial

import numpy as np

from rankings.engine.arrays import Floats, Ints, codes, ratio
from rankings.engine.day import Day
from rankings.engine.forecast import COLUMNS_READ, outlook
from rankings.engine.games import Matchups
from rankings.engine.groups import stands_in_tiers
from rankings.engine.method import Column, Method, Prediction, Predictor
from rankings.engine.season import Season
from rankings.engine.solver import solve
from rankings.engine.table import Table

# The benchmark team has this share of the league above it: about where a tournament's last open places go.
BENCHMARK_SHARE = 0.15
EVEN = 0.5  # the winning share of opponents who have played nobody else


def colley(day: Day, start: Floats | None = None) -> Floats:
    """The solution of `(2 + games) r - sum of the opponents' r = 1 + (wins - losses) / 2`."""
    outcome = day.so_far.outcome
    return solve(2 + day.played, day.meetings, 1 + day.total(outcome, -outcome) / 2, start)


def rpi(day: Day) -> Floats:
    opponents = _opponents_share(day)
    own, first, second = day.season.rules.rpi_weights
    return own * _own_share(day) + first * opponents + second * day.opponents_mean(opponents)


def _own_share(day: Day) -> Floats:
    """A game counts alike for both sides: for more when the visitor wins. A tie is half of each result."""
    games, rules = day.so_far, day.season.rules
    home_won = (1 + games.outcome) / 2
    for_home = home_won * np.where(games.neutral, 1, rules.rpi_home_win)
    for_away = (1 - home_won) * np.where(games.neutral, 1, rules.rpi_road_win)
    return ratio(day.total(for_home, for_away), day.total(for_home + for_away, for_home + for_away))


def _opponents_share(day: Day) -> Floats:
    """The mean, over a team's games, of what the opponent won against everyone else."""
    games, size = day.so_far, day.team_count
    team, opponent = np.concatenate((games.home, games.away)), np.concatenate((games.away, games.home))
    opponent_won = (1 + np.concatenate((-games.outcome, games.outcome))) / 2
    pair = codes(team * size + opponent)
    other_games = day.played[opponent] - np.bincount(pair)[pair]
    other_wins = np.bincount(opponent, opponent_won, size)[opponent] - np.bincount(pair, opponent_won)[pair]
    shares = other_wins / np.maximum(other_games, 1)
    return np.nan_to_num(ratio(np.bincount(team, shares, size), np.bincount(team, other_games > 0, size)), nan=EVEN)


def benchmarks(table: Table) -> Floats:
    """The benchmark's Power for each team: one for the league, or one for each tier where tiers never meet."""
    power = table.teams["power"]
    groups = np.nan_to_num(table.teams["group"], nan=-1) if stands_in_tiers(table) else np.zeros(len(power))
    labels, group = np.unique(groups, return_inverse=True)
    return np.array([np.quantile(power[groups == label], 1 - BENCHMARK_SHARE) for label in labels])[group]


def strength_of_record(day: Day, table: Table) -> Floats:
    """Wins, less those that the benchmark would expect in the same games. Here a win is 1 and a loss -1."""
    games, size = day.so_far, day.team_count
    # The benchmarks follow the real teams in one table. They have a rating, and no doubt or quirk besides.
    both = {key: np.concatenate((table.teams[key], np.zeros(size))) for key in COLUMNS_READ if key in table.teams}
    both["power"][size:] = benchmarks(table)
    with_benchmarks = Table(table.day, np.arange(2 * size), both, table.figures)

    def expected(home: Ints, away: Ints, *, neutral: bool = False) -> Floats:
        said = outlook(with_benchmarks, Matchups(home, away, np.full(size, neutral)))
        return said.home_win - said.away_win

    team, benchmark = np.arange(size), size + np.arange(size)
    hosting, visiting = expected(benchmark, team), -expected(team, benchmark)
    on_neutral = expected(benchmark, team, neutral=True)
    for_home = games.outcome - np.where(games.neutral, on_neutral[games.away], hosting[games.away])
    for_away = -games.outcome - np.where(games.neutral, on_neutral[games.home], visiting[games.home])
    return day.total(for_home, for_away) / 2


def _open(season: Season, last_season: Table | None, table: Table) -> None:
    table.teams |= {column.key: table.unknown() for column in RESUME.columns}


def _advance(day: Day, table: Table) -> None:
    if not len(day.today):
        return
    values = colley(day, table.teams["colley"]), rpi(day), strength_of_record(day, table)
    for column, ratings in zip(RESUME.columns, values, strict=True):
        table.teams[column.key] = np.where(day.played > 0, ratings, np.nan)


def _pick(key: str, table: Table, matchups: Matchups) -> Prediction:
    nothing = np.full(len(matchups), np.nan)
    return Prediction(nothing, nothing, matchups.gap(table.teams[key]))


RESUME = Method(
    key="colley",
    label="Résumé",
    summary="What each team has earned, by whom it beat. These rankings reward wins and ignore margins, so they suit "
    "seeding and not forecasting.",
    columns=(
        Column("colley", "Colley", "Winning share, adjusted for the opponents; 0.500 is average", 3),
        Column("rpi", "RPI", "A blend of the team's winning share, its opponents' and their opponents'", 4),
        Column(
            "strength_of_record",
            "SOR",
            f"Strength of record: wins beyond what a team at the edge of the top {BENCHMARK_SHARE:.0%} by Power "
            "would expect against the same schedule",
            2,
            signed=True,
        ),
    ),
    predictors=(
        Predictor("colley", "Colley", partial(_pick, "colley"), picks_only=True),
        Predictor("rpi", "RPI", partial(_pick, "rpi"), picks_only=True),
    ),
    open=_open,
    advance=_advance,
    predicts=False,
)
