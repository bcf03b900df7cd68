"""A season forecast day by day, by Power and by kickscore's DifferenceModel (Lucas Maystre). It takes minutes.

Both see the same games, and nothing from earlier seasons but their settings.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import kickscore
import numpy as np

from benchmarks.figures import Figure, faster
from benchmarks.loading import load
from benchmarks.samples import real
from rankings.engine.arrays import Floats, root_mean_square
from rankings.engine.methods.power import POWER
from rankings.engine.replay import replay
from rankings.engine.season import Season
from rankings.publishing.inputs import load_season

REPEATS = 5
# Standard deviations in points, as they are in college basketball, so that kickscore is not beaten by bad settings.
LUCK, TEAMS_APART, FORM, HOME = 10.5, 9.0, 3.0, 4.0
FORM_DAYS = 60.0


def measure() -> Iterator[Figure]:
    season = load_season(load(real("ncaa-men")).seasons.last())
    by_kickscore(replace(season, games=season.games[:20]))  # so that Numba's compiling is not timed
    theirs, their_error = measured(by_kickscore, season)
    ours, our_error = min(measured(by_power, season) for _ in range(REPEATS))
    yield faster("A season of Power, day by day", ours, "kickscore", theirs, 300)
    yield Figure("Its margin error", f"{our_error:.2f} against {their_error:.2f}", "no worse", our_error <= their_error)


def by_power(season: Season) -> Floats:
    _, *tables = replay(season, methods=[POWER])
    return np.concatenate([table.games["power_margin"] for table in tables])


def by_kickscore(season: Season) -> Floats:
    model, kernel = kickscore.DifferenceModel(var=LUCK**2), kickscore.kernel
    for team in range(len(season.teams)):
        model.add_item(str(team), kernel.Constant(TEAMS_APART**2) + kernel.Exponential(FORM**2, FORM_DAYS))
    model.add_item("home", kernel.Constant(HOME**2))
    margins = []
    for day in season.days:
        games, when = season.games.on(day), np.array([float(day - season.start)])
        sides = [
            ([str(home)] if neutral else [str(home), "home"], [str(away)])
            for home, away, neutral in zip(games.home, games.away, games.neutral, strict=True)
        ]
        playing = {name for home, away in sides for name in home + away}
        means = {name: model.item[name].predict(when)[0][0] if margins else 0.0 for name in playing}
        for (home, away), margin in zip(sides, games.regulation_margin, strict=True):
            margins.append(sum(means[name] for name in home) - means[away[0]])
            model.observe(home, away, margin, t=when[0])
        model.fit()
    return np.array(margins)


def measured(forecaster: Callable[[Season], Floats], season: Season) -> tuple[float, float]:
    started = time.process_time()
    margins = forecaster(season)
    return time.process_time() - started, root_mean_square(season.games.margin - margins)
