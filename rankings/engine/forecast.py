"""The one forecaster: every margin, score and chance on the site comes from here, given a table with Power in it."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import betaincinv, ndtr

from rankings.engine.arrays import Flags, Floats, Ints
from rankings.engine.games import Matchups
from rankings.engine.power.calibration import three_way
from rankings.engine.power.easing import expected_margin
from rankings.engine.sports import Sport
from rankings.engine.table import Table

# A table may be cut down to these. Chances alone need only the first three.
COLUMNS_READ = ("power", "power_uncertainty", "power_host_extra", "power_offense", "power_defense")
DRAWN_SPREADS = 3.5  # a margin's distribution is listed this far to each side
USUAL_BEST_OF = 5
STREAM_IN_RUNS = 16  # long enough that few games of a team share their luck across runs
LEADS_AT_ONCE = 50_000  # few enough to stay in the processor's cache
LEAST_SHOWN = 0.25  # the share of a favorite's lead that shows in its margin, whatever the home edge


class Outlook(NamedTuple):
    """What the ratings say of each matchup, in any sport."""

    margin: Floats
    lead: Floats  # the home side's, in standard deviations of the luck that decides the winner
    widening: Floats  # the factor by which doubt about the two teams widens that luck
    home_win: Floats
    away_win: Floats

    @property
    def home_win_if_decided(self) -> Floats:
        return self.home_win / (self.home_win + self.away_win)


class Forecast(NamedTuple):
    """From the home side, with an entry per matchup."""

    margin: Floats
    spread: Floats  # the standard deviation of the margin
    home_win: Floats
    tie: Floats  # 0 where ties are rare
    away_win: Floats
    home_win_if_decided: Floats
    home_score: Floats  # NaN where the score is in sets
    away_score: Floats


def rating_gap(table: Table, matchups: Matchups) -> Floats:
    return matchups.gap(table.teams["power"]) + table.figures["power_home"] * matchups.hosted


def host_extra(table: Table, matchups: Matchups) -> Floats:
    """What each host's own site adds to the home term."""
    return table.teams["power_host_extra"][matchups.home] * matchups.hosted


def outlook(table: Table, matchups: Matchups) -> Outlook:
    figures, doubt = table.figures, table.teams["power_uncertainty"]
    gap, luck = rating_gap(table, matchups) + host_extra(table, matchups), deciding_luck(table)
    widening = np.sqrt(1 + (doubt[matchups.home] ** 2 + doubt[matchups.away] ** 2) / luck**2)
    to_win = gap + figures["power_home_edge"] * luck * matchups.hosted
    # The home edge can tip a near-even game. The margin then follows it, so that both name the same favorite.
    gap = np.where(to_win > 0, np.maximum(gap, LEAST_SHOWN * to_win), np.minimum(gap, LEAST_SHOWN * to_win))
    lead = to_win / (luck * widening)
    chances = three_way(lead, figures["power_tie_band"] / widening)
    return Outlook(expected_margin(gap, figures["power_bend"]), lead, widening, *chances)


def predict(table: Table, matchups: Matchups, sport: Sport) -> Forecast:
    view = outlook(table, matchups)
    tie = np.maximum(1 - view.home_win - view.away_win, 0) * sport.ties_are_common
    total = np.full(len(matchups), np.nan)
    if not sport.in_sets:
        both_ends = table.teams["power_offense"] - table.teams["power_defense"]
        total = both_ends[matchups.home] + both_ends[matchups.away]
        total = np.maximum(total, np.abs(view.margin))  # the loser cannot score less than nothing
    return Forecast(
        margin=view.margin,
        spread=table.figures["power_noise"] * view.widening,
        home_win=view.home_win,
        tie=tie,
        away_win=view.away_win,
        home_win_if_decided=view.home_win_if_decided,
        home_score=(total + view.margin) / 2,
        away_score=(total - view.margin) / 2,
    )


def margin_chances(forecast: Forecast, index: int, sport: Sport, best_of: int = USUAL_BEST_OF) -> tuple[Ints, Floats]:
    """One matchup's whole margins, rising, and the chance of each. Each side's add up to its chance of winning."""
    if sport.in_sets:
        scores = set_scores(float(forecast.home_win[index]), best_of)
        margins, chances = zip(*sorted((home - away, chance) for (home, away), chance in scores.items()), strict=True)
        return np.array(margins), np.array(chances)
    middle, spread = forecast.margin[index], forecast.spread[index]
    reach = DRAWN_SPREADS * spread
    whole = np.arange(min(int(np.floor(middle - reach)), -1), max(int(np.ceil(middle + reach)), 1) + 1)
    away_from_middle = np.abs(whole - middle)
    shape = ndtr((0.5 - away_from_middle) / spread) - ndtr((-0.5 - away_from_middle) / spread) + np.finfo(float).tiny
    side = np.sign(whole) + 1
    totals = np.array([forecast.away_win[index], forecast.tie[index], forecast.home_win[index]])
    return whole, shape / np.bincount(side, shape)[side] * totals[side]


def set_scores(home_win: float, best_of: int = USUAL_BEST_OF) -> dict[tuple[int, int], float]:
    """The chance of each (home sets, away sets), likeliest first, taking the sets to be independent."""
    needed = (best_of or USUAL_BEST_OF) // 2 + 1
    one_set = float(betaincinv(needed, needed, home_win))  # the chance of a match is this function's inverse
    scores = {}
    for lost in range(needed):
        orders = comb(needed - 1 + lost, lost)
        scores[needed, lost] = orders * one_set**needed * (1 - one_set) ** lost
        scores[lost, needed] = orders * (1 - one_set) ** needed * one_set**lost
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def draw_strengths(table: Table, runs: int, rng: np.random.Generator) -> Floats:
    """What each team's true rating might be, with a row per run."""
    strengths = rng.standard_normal((runs, len(table.team_ids)))
    strengths *= table.teams["power_uncertainty"]
    strengths += table.teams["power"]
    return strengths


def draw_results(
    table: Table, strengths: Floats, matchups: Matchups, rng: np.random.Generator, only: Flags | slice = slice(None)
) -> np.ndarray:
    """A row per run: 1 for a home win, 0 for a tie, -1 for an away win. Over many runs they follow `predict`.

    `only` leaves games out, and the others end as they would have.
    """
    luck, runs = deciding_luck(table), len(strengths)
    in_luck = (strengths.T / luck).astype(np.float32, order="C")
    # Drawing is most of the cost, so each game reads its luck from its own offset into one short stream.
    # Within any run, every game still gets a number of its own.
    stream = rng.standard_normal(STREAM_IN_RUNS * runs + len(matchups), dtype=np.float32)
    stretches = sliding_window_view(stream, runs)
    offsets, matchups = rng.choice(len(stretches), len(matchups), replace=False)[only], matchups[only]
    from_site = (_home_lead(table) * matchups.hosted + host_extra(table, matchups) / luck).astype(np.float32)
    results, band = np.empty((len(matchups), runs), np.int8), table.figures["power_tie_band"]
    step = max(LEADS_AT_ONCE // runs, 1)
    for first in range(0, len(matchups), step):
        games = slice(first, first + step)
        lead = stretches[offsets[games]]
        lead += in_luck.take(matchups.home[games], axis=0)
        lead -= in_luck.take(matchups.away[games], axis=0)
        lead += from_site[games, None]
        np.subtract(lead > band, lead <= -band, out=results[games], dtype=np.int8)
    return results.T


def win_chances(table: Table, gap: Floats) -> Floats:
    """The chance in a game that must have a winner, given the gap in true strength. A host's includes `home_worth`."""
    ours, theirs = three_way(gap / deciding_luck(table), table.figures["power_tie_band"])
    return ours / (ours + theirs)


def home_worth(table: Table) -> Floats:
    """What being at home adds to each team's strength, in deciding who wins."""
    return _home_lead(table) * deciding_luck(table) + table.teams["power_host_extra"]


def _home_lead(table: Table) -> float:
    return table.figures["power_home"] / deciding_luck(table) + table.figures["power_home_edge"]


def deciding_luck(table: Table) -> float:
    return table.figures["power_noise"] / table.figures["power_sharpness"]
