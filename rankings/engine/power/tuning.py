"""Learning a league's constants: those that would have forecast its past games best, without straying far on few."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from rankings.engine import records
from rankings.engine.arrays import Floats
from rankings.engine.day import Day
from rankings.engine.power.carry import keep_carried_rating
from rankings.engine.power.constants import ALL, LEARNED_FROM, WITHIN_SEASON, Constants
from rankings.engine.power.easing import bend_of
from rankings.engine.power.guess import first_guess, half_life_for
from rankings.engine.power.preseason import Preseason, preseason
from rankings.engine.power.rehearsal import Rehearsal
from rankings.engine.power.search import ROUNDS, best_constants
from rankings.engine.season import Season
from rankings.engine.table import Table

# Older seasons are left out once either limit is reached. They would add time, and say little about today's league.
MOST_SEASONS = 8
ENOUGH_GAMES = 15_000
LEAST_GAMES = 30  # fewer teach nothing
GAMES_TO_LEARN_ALL = 150  # until then, forecast errors say less than the first guess does about all but easing
GAMES_TO_SETTLE = 1000  # constants learned from this many start near their best, and one round of search is enough
MOST_GAMES_TO_SEARCH = 15_000  # a score waits for the search, and in a vast league more games would teach little
RELEARN_GROWTH = 1.5  # a season learns from its own games each time they outnumber those learned from by this factor
HALF_LIFE_SHARE = 0.6  # of a finished season; one under way goes by all of its days so far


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
    days = max(np.ptp(season.games.day) for season in seasons)
    guess = first_guess(seasons[-1].sport, margins, HALF_LIFE_SHARE * days, errors)
    free = ALL if len(seasons) > 1 else WITHIN_SEASON
    return best_constants(errors, guess, guess, free) | {LEARNED_FROM: sum(counts)}


def relearn(day: Day, start: Preseason, constants: Constants) -> Constants:
    """The constants to go on with tonight. They only change in a season that has little or nothing before it."""
    games = day.so_far
    if len(games) < RELEARN_GROWTH * constants[LEARNED_FROM]:
        return constants
    days = float(np.ptp(games.day))
    settled = constants[LEARNED_FROM] >= GAMES_TO_SETTLE
    if settled and len(games) > MOST_GAMES_TO_SEARCH:
        return {**constants, "half_life": max(constants["half_life"], half_life_for(days))}
    if len(games) < LEAST_GAMES:
        return first_guess(day.season.sport, games.margin, days) | {LEARNED_FROM: len(games)}
    errors = partial(Rehearsal(day.season, games).errors, start)
    guess = first_guess(day.season.sport, games.margin, days, errors)
    early = len(games) < GAMES_TO_LEARN_ALL
    free = [constant for constant in WITHIN_SEASON if constant.key == "easing" or not early]
    rounds = 1 if settled else ROUNDS
    return best_constants(errors, guess if early else constants, guess, free, rounds) | {LEARNED_FROM: len(games)}


def _recent(seasons: list[Season]) -> list[Season]:
    seasons = seasons[-MOST_SEASONS:]
    while len(seasons) > 3 and sum(len(season.games) for season in seasons[2:]) >= ENOUGH_GAMES:
        seasons = seasons[1:]
    return seasons


def _records_at_end(season: Season) -> Table:
    table = Table(int(season.games.day[-1]), season.teams.ids)
    records.count(Day(season, table.day), table)
    return table
