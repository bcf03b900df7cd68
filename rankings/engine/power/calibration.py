"""How sure a forecast may be, learned from how the earlier ones turned out.

A game is won when `gap + luck` is above the tie band and lost when it is below minus that band, where luck is normal
(an ordered probit). The band is zero in sports where ties are rare. Two corrections stand between margins and wins:
sharpness, as winners can be easier or harder to call than the noise in margins suggests, and a home edge, as a host
that bats last stops when it is ahead, and so wins more often than its margins show.
"""

import numpy as np
from scipy.special import ndtr

from rankings.engine.arrays import Floats
from rankings.engine.games import Games
from rankings.engine.sports import Sport
from rankings.engine.table import Table

# Each estimate is kept with its weight of evidence. These are the weights of the starting guesses.
START_EVIDENCE = {"noise": 10.0, "sharpness": 100.0, "home_edge": 400.0, "tie_band": 25.0}
LUCK_SHARE = 0.85  # of a sport's typical forecast error; the rest is doubt about the teams
USUAL_TIE_BAND = 0.3  # in standard deviations: near equals then tie a quarter of the time
MOST_SHARPNESS_EVIDENCE = 150.0  # some hundreds of games: sharpness moves within a season, so older ones are let go
KEPT_EVIDENCE = 0.5  # over an off-season
LIMITS = {"sharpness": (0.3, 3.0), "home_edge": (-0.3, 0.3), "tie_band": (0.01, 1.0)}
LEAST_CHANCE = 1e-4  # no result is impossible: scores get typed in backwards, and whole teams fall ill


def three_way(lead: Floats, band: Floats | float) -> tuple[Floats, Floats]:
    """The chances of a home win and of an away win, for a lead and a tie band in standard deviations."""
    home, away = ndtr(lead - band), ndtr(-lead - band)
    return LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) * home, LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) * away


def usual_luck(sport: Sport) -> float:
    return LUCK_SHARE * sport.typical_spread


def open_season(sport: Sport, last_season: Table | None, table: Table) -> None:
    usual = {
        "noise": usual_luck(sport),
        "sharpness": 1.0,
        "home_edge": 0.0,
        "tie_band": USUAL_TIE_BAND * sport.ties_are_common,
    }
    for name, least in START_EVIDENCE.items():
        key = f"power_{name}"
        table.figures[key] = last_season.figures[key] if last_season else usual[name]
        earned = last_season.figures[f"{key}_evidence"] if last_season else 0.0
        table.figures[f"{key}_evidence"] = max(least, KEPT_EVIDENCE * earned)


def learn(games: Games, errors: Floats, lead: Floats, widening: Floats, table: Table) -> None:
    """Fold in a day's games, given their forecasts' errors and leads and how far doubt about the teams widened them."""
    figures = table.figures
    figures["power_noise_evidence"] += len(games)
    excess = np.sum((errors / widening) ** 2 - figures["power_noise"] ** 2)
    figures["power_noise"] = float(np.sqrt(figures["power_noise"] ** 2 + excess / figures["power_noise_evidence"]))

    band = figures["power_tie_band"] / widening
    home, away = three_way(lead, band)
    at_home, at_away = _density(lead - band), _density(lead + band)
    result = np.sign(games.margin)
    chances, happened = [home, away], [result > 0, result < 0]
    slopes = [at_home, -at_away]
    if figures["power_tie_band"]:
        chances.append(np.maximum(1 - home - away, LEAST_CHANCE))
        happened.append(result == 0)
        slopes.append(-slopes[0] - slopes[1])
        band_slopes = np.array([-at_home, -at_away, at_home + at_away]) / widening
        _score_step("tie_band", np.array(chances), band_slopes, np.array(happened), figures)
    figures["power_sharpness_evidence"] = min(figures["power_sharpness_evidence"], MOST_SHARPNESS_EVIDENCE)
    for name, effect in (("sharpness", lead / figures["power_sharpness"]), ("home_edge", games.hosted / widening)):
        _score_step(name, np.array(chances), np.array(slopes) * effect, np.array(happened), figures)


def _density(lead: Floats) -> Floats:
    return np.exp(-lead * lead / 2) / np.sqrt(2 * np.pi)


def _score_step(name: str, chances: Floats, slopes: Floats, happened: Floats, figures: dict[str, float]) -> None:
    """One step of Fisher scoring. The arrays have a row per possible result and a column per game."""
    key = f"power_{name}"
    figures[f"{key}_evidence"] += float(np.sum(slopes * slopes / chances))
    estimate = figures[key] + float(np.sum(happened * slopes / chances)) / figures[f"{key}_evidence"]
    least, most = LIMITS[name]
    figures[key] = min(max(estimate, least), most)
