"""The capped-margin Elo of the Wisconsin high school ratings, and wins-only Elo as its baseline."""

from functools import partial
from itertools import pairwise

import numpy as np

from rankings.engine.arrays import Floats, ratio
from rankings.engine.day import Day
from rankings.engine.games import Games
from rankings.engine.method import Column, Method, Predictor
from rankings.engine.methods import elo_forecast, totals
from rankings.engine.season import Rules, Season, Teams
from rankings.engine.short_matches import played_length
from rankings.engine.sports import Sport
from rankings.engine.table import Table

AVERAGE = 1000.0
KEYS = ("elo", "wins_elo")


def cap(sport: Sport, rules: Rules) -> int | None:
    return sport.elo_cap and (rules.elo_cap or sport.elo_cap)


def expected_share(gap: Floats, rules: Rules) -> Floats:
    return 1 / (1 + 10 ** (-gap / rules.elo_divisor))


def actual_share(games: Games, sport: Sport, rules: Rules) -> Floats:
    """The home side's share of each game: its capped margin put between 0 and 1, or its share of the sets."""
    if limit := cap(sport, rules):
        return (games.margin.clip(-limit, limit) + limit) / (2 * limit)
    return games.home_score / (games.home_score + games.away_score)


def game_power(games: Games, sport: Sport, rules: Rules) -> Floats:
    """K. In volleyball a best of 3 has two thirds of it, and a single set one third."""
    k = float(rules.elo_k or sport.elo_k)
    if not sport.in_sets:
        return np.full(len(games), k)
    sets_to_win = (played_length(games.best_of, games.home_score, games.away_score) + 1) / 2
    return k * sets_to_win / 3


def opening_ratings(teams: Teams, last: Floats, rules: Rules) -> Floats:
    """Last season's ratings (NaN for a new team) drawn toward the average of the division that each team is now in."""
    division = teams.division_codes
    returning = ~np.isnan(last)
    averages = ratio(np.bincount(division, np.nan_to_num(last)), np.bincount(division, returning))
    average = np.nan_to_num(averages, nan=AVERAGE)[division]
    carried = np.where(returning, rules.elo_carry_over * last + (1 - rules.elo_carry_over) * average, average)
    return np.where(np.isnan(teams.starting_ratings), carried, teams.starting_ratings)


def play(ratings: Floats, games: Games, actual: Floats, power: Floats, rules: Rules) -> tuple[Floats, Floats]:
    """The ratings after these games, and each game's home rating before, away rating before and home change.

    Games that share a date, time and number are rated together, so their order does not matter.
    """
    ratings, steps = ratings.copy(), np.empty((3, len(games)))
    turns = np.flatnonzero(np.diff(games.day) | np.diff(games.minute) | np.diff(games.number)) + 1
    for first, last in pairwise([0, *turns.tolist(), len(games)]):
        home, away = games.home[first:last], games.away[first:last]
        before = ratings[home], ratings[away]
        change = power[first:last] * (actual[first:last] - expected_share(before[0] - before[1], rules))
        steps[:, first:last] = *before, change
        np.add.at(ratings, home, change)
        np.subtract.at(ratings, away, change)
    return ratings, steps


def _open(season: Season, last_season: Table | None, table: Table) -> None:
    for key in KEYS:
        last = last_season.values_for(key, table.team_ids) if last_season else table.unknown()
        table.teams[key] = opening_ratings(season.teams, last, season.rules)
        elo_forecast.open_season(key, season.sport, last_season, table)
    _split(table)


def _advance(day: Day, table: Table) -> None:
    games, sport, rules = day.today, day.season.sport, day.season.rules
    for key in KEYS:
        elo_forecast.learn(key, sport, games, table)
    power = game_power(games, sport, rules)
    table.teams["wins_elo"], _ = play(table.teams["wins_elo"], games, (games.outcome + 1) / 2, power, rules)
    actual = actual_share(games, sport, rules)
    table.teams["elo"], steps = play(table.teams["elo"], games, actual, power, rules)
    table.games |= dict(zip(("elo_home_before", "elo_away_before", "elo_change"), steps, strict=True))
    table.games |= {"elo_actual": actual, "elo_k": power}
    _split(table)


def _split(table: Table) -> None:
    ratings = table.teams["elo"]
    above_average = ratings - ratings.mean() if len(ratings) else ratings
    totals.split(table, "elo", table.figures["elo_points_per_rating"] * above_average)


ELO = Method(
    key="elo",
    label="Elo",
    summary="Teams take rating points from each other game by game. Margins are capped, so running up a score earns "
    "nothing.",
    columns=(
        Column("elo", "Rating", "Capped-margin Elo rating; 1000 is where an unknown team starts"),
        Column("elo_offense", "O", "Offense: the projected score against an average defense", needs_points=True),
        Column("elo_defense", "D", "Defense: what it takes off an opponent's O", signed=True, needs_points=True),
    ),
    predictors=(
        Predictor("elo", "Elo", partial(elo_forecast.predict, "elo")),
        Predictor("wins_elo", "Wins-only Elo", partial(elo_forecast.predict, "wins_elo"), is_baseline=True),
    ),
    open=_open,
    advance=_advance,
    has_preseason_value=True,
)
