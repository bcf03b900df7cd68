"""Learning a league's constants: those that would have forecast its past games best, without straying far on few."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from scipy.optimize import lsq_linear

from rankings.engine import records
from rankings.engine.arrays import Floats, root_mean_square
from rankings.engine.day import Day
from rankings.engine.power.carry import keep_carried_rating
from rankings.engine.power.constants import ALL, LEARNED_FROM, USUAL, WITHIN_SEASON, Constant, Constants
from rankings.engine.power.easing import bend_of
from rankings.engine.power.preseason import Preseason, preseason
from rankings.engine.power.rehearsal import Rehearsal
from rankings.engine.season import Season
from rankings.engine.sports import Sport
from rankings.engine.table import Table

# Older seasons are left out once either limit is reached. They would add time, and say little about today's league.
MOST_SEASONS = 8
ENOUGH_GAMES = 15_000
LEAST_GAMES = 30  # fewer teach nothing
GAMES_TO_LEARN_ALL = 150  # until then, forecast errors say less than the first guess does about all but easing
RELEARN_GROWTH = 1.5  # a season learns from its own games each time they outnumber those learned from by this factor
LUCK_SHARE = 0.85  # of a typical forecast error; the rest is doubt about the teams
GUESS_GAMES = 5  # the usual spread of teams counts as this many margins
GUESSED_SPREADS = (0.3, 2.0)  # the sport's usual luck is too rough a figure to guess outside these
HALF_LIFE_SHARE = 0.6  # of a finished season; one under way goes by all of its days so far
LONGEST_SEASON = 365
ROUNDS = 3
NUDGE = 0.05  # in leeways, to measure how the forecasts respond to a constant
LONGEST_MOVE = 1.5  # in leeways per round, as that response is only roughly straight


def tune(earlier: Sequence[Season]) -> dict[str, float]:
    """The constants for the season that follows these, oldest first. Empty if they have too few games."""
    seasons = _recent([season for season in earlier if len(season.games)])
    counts = [len(season.games) for season in seasons]
    if sum(counts) < LEAST_GAMES:
        return {}
    rehearsals = [Rehearsal(season, season.games) for season in seasons]
    endings = [_records_at_end(season) for season in seasons]
    # The oldest season has no preseason values, unlike the one to come. It is only scored for want of others.
    unscored = counts[0] if 2 * sum(counts[1:]) > counts[0] else 0

    def errors(constants: Constants) -> Floats:
        last_season, parts = None, []
        for rehearsal, ending in zip(rehearsals, endings, strict=True):
            start = preseason(rehearsal.season, last_season, constants)
            parts.append(rehearsal.errors(start, constants))
            start.keep_in(ending)
            rehearsal.layout.keep(rehearsal.fits[-1], ending)
            keep_carried_rating(rehearsal.games, constants, bend_of(constants, rehearsal.season.sport), ending)
            last_season = ending
        return np.concatenate(parts)[unscored:]

    margins = np.concatenate([season.games.margin for season in seasons])
    guess = first_guess(seasons[-1].sport, margins, HALF_LIFE_SHARE * max(np.ptp(each.games.day) for each in seasons))
    return _best(errors, guess, guess, ALL if len(seasons) > 1 else WITHIN_SEASON) | {LEARNED_FROM: sum(counts)}


def relearn(day: Day, start: Preseason, constants: Constants) -> Constants:
    """The constants to go on with tonight. They only change in a season that has little or nothing before it."""
    games = day.so_far
    if len(games) < RELEARN_GROWTH * constants[LEARNED_FROM]:
        return constants
    guess = first_guess(day.season.sport, games.margin, np.ptp(games.day))
    if len(games) >= LEAST_GAMES:
        early = len(games) < GAMES_TO_LEARN_ALL
        free = [constant for constant in WITHIN_SEASON if constant.key == "easing" or not early]
        guess = _best(partial(Rehearsal(day.season, games).errors, start), guess if early else constants, guess, free)
    return guess | {LEARNED_FROM: len(games)}


def first_guess(sport: Sport, margins: Floats, days: float) -> dict[str, float]:
    """The usual constants, but for two that are plain before any forecast has been tried.

    Margins vary by luck and by both teams' strengths, so what exceeds the sport's usual luck is the teams' spread.
    Half-lives follow the length of a season.
    """
    half_life = float(np.clip(days, USUAL["half_life"], LONGEST_SEASON))
    beyond_luck = np.sum((margins / (LUCK_SHARE * sport.typical_spread)) ** 2 - 1) / 2
    variance = (beyond_luck + GUESS_GAMES * USUAL["team_spread"] ** 2) / (len(margins) + GUESS_GAMES)
    spread = float(np.sqrt(np.clip(variance, *np.square(GUESSED_SPREADS))))
    return {**USUAL, "half_life": _rounded(half_life), "team_spread": _rounded(spread)}


def _rounded(value: float) -> float:
    """Three digits, which keeps the order of the teams out of the result: it shows in the last bits."""
    return float(f"{round(value, 3):z.3g}")


def _recent(seasons: list[Season]) -> list[Season]:
    seasons = seasons[-MOST_SEASONS:]
    while len(seasons) > 3 and sum(len(season.games) for season in seasons[2:]) >= ENOUGH_GAMES:
        seasons = seasons[1:]
    return seasons


def _records_at_end(season: Season) -> Table:
    table = Table(int(season.games.day[-1]), season.teams.ids)
    records.count(Day(season, table.day), table)
    return table


def _best(
    errors: Callable[[Constants], Floats], start: Constants, guess: Constants, free: Sequence[Constant]
) -> dict[str, float]:
    """Gauss-Newton on the squared errors, in units of their own size, plus the squared leeways from the guess."""
    constants = dict(start)
    for _ in range(ROUNDS):
        missed = errors(constants)
        size = root_mean_square(missed)
        if not size:
            break
        nudged = [errors(constants | {each.key: each.moved(constants[each.key], NUDGE)}) for each in free]
        response = (missed - np.array(nudged)) / (NUDGE * size)
        strayed = np.array([each.leeways_between(guess[each.key], constants[each.key]) for each in free])
        moves = _bounded_moves(response, missed / size, strayed, free, constants)
        for each, move in zip(free, moves, strict=True):
            constants[each.key] = _rounded(each.moved(constants[each.key], move))
    return constants


def _bounded_moves(
    response: Floats, missed: Floats, strayed: Floats, free: Sequence[Constant], constants: Constants
) -> Floats:
    """The moves, in leeways, that do best if the forecasts respond in a straight line, within the limits."""
    room = np.array(
        [[each.leeways_between(constants[each.key], end) for end in (each.least, each.most)] for each in free]
    )
    root = np.linalg.cholesky(response @ response.T + np.eye(len(free)))
    goal = np.linalg.solve(root, response @ missed - strayed)
    return lsq_linear(root.T, goal, tuple(room.clip(-LONGEST_MOVE, LONGEST_MOVE).T), method="bvls").x
