"""Results so far from the Power forecast that they were probably mistyped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from rankings.engine.arrays import Flags, Floats, positions, take
from rankings.engine.forecast import predict
from rankings.engine.games import Matchups
from rankings.engine.sports import Sport
from rankings.engine.table import Table
from rankings.engine.weeks import DAY
from rankings.models.game import Game, Status
from rankings.models.season import Season
from rankings.publishing.game_lines import Lines, as_lines
from rankings.publishing.history import rated_games, table_as_of

# Together these query at most one result in 200 in nine real leagues.
LONGEST_ODDS = 0.02  # a winner with less chance than this, however close the game
SWAP_LIKELIER_BY = 40  # a margin that the forecast finds this many times likelier the other way round
SWAP_PLAIN_AT = 10_000  # so many times likelier that no later rating clears it
MOST_SPREADS = 5  # a margin this far from its forecast, as when a key is struck twice

COMPARED = ("home_id", "away_id", "neutral", "home_score", "away_score")


class Doubt(NamedTuple):
    expected: float  # the home margin
    looks_swapped: bool


class Comparison(NamedTuple):
    """Home margins beside their forecasts, which are NaN where there is none."""

    margin: Floats
    expected: Floats
    spread: Floats
    home_win: Floats

    def swap_likelier_by(self, times: float) -> Flags:
        # The logarithm of the ratio of two normal densities: at minus the margin, and at the margin.
        return -2 * self.margin * self.expected / self.spread**2 > np.log(times)

    @property
    def looks_swapped(self) -> Flags:
        winners_chance = np.select([self.margin > 0, self.margin < 0], [self.home_win, 1 - self.home_win], 1)
        return (winners_chance < LONGEST_ODDS) | self.swap_likelier_by(SWAP_LIKELIER_BY)


def _compare(table: Table, finals: Lines, sport: Sport) -> Comparison:
    home, away = table.places(finals.home_id), table.places(finals.away_id)
    known = (home >= 0) & (away >= 0) & ~sport.is_forfeit_score(finals.home_score, finals.away_score)
    forecast = predict(table, Matchups(home, away, finals.neutral)[known], sport)
    said = np.full((3, len(finals)), np.nan)
    said[:, known] = forecast.margin, forecast.spread, forecast.home_win_if_decided
    return Comparison((finals.home_score - finals.away_score).astype(float), *said)


def doubts_by(table: Table, games: Iterable[Game], sport: Sport) -> Iterator[tuple[Game, Doubt]]:
    finals = [game for game in games if game.status == Status.FINAL]
    said = _compare(table, as_lines({name: [getattr(game, name) for game in finals] for name in COMPARED}), sport)
    swapped = said.looks_swapped
    for place in np.flatnonzero(swapped | (abs(said.margin - said.expected) > MOST_SPREADS * said.spread)):
        yield finals[place], Doubt(float(said.expected[place]), bool(swapped[place]))


def doubts_about(games: Iterable[Game], sport: Sport) -> Iterator[tuple[Game, Doubt]]:
    """Among results that are about to be saved, going by the ratings on their eve."""
    by_date = defaultdict(list)
    for game in games:
        if game.status == Status.FINAL:
            by_date[game.date].append(game)
    for date, finals in by_date.items():
        if table := table_as_of(finals[0].season, date - DAY):
            yield from doubts_by(table, finals, sport)


def doubt_about(game: Game, sport: Sport) -> Doubt | None:
    return next((doubt for _, doubt in doubts_about([game], sport)), None)


def likely_reversed(season: Season, latest: Table, finals: Lines, sport: Sport) -> tuple[Lines, list[float]]:
    """The games that look swapped, and the home margin that was expected of each.

    Today's ratings clear most early upsets, but are bent toward the very score in question. So a game that was a
    shock on its eve is listed too, for as long as its loser still looks the better team. A swap can be so large that
    it turns the two ratings round by itself, so the greatest shocks are always listed.
    """
    now = _compare(latest, finals, sport)
    suspect, expected = now.looks_swapped, now.expected
    forecast = ("power_margin", "power_spread", "power_probability")
    if played := rated_games(season.snapshots.all(), "id", *forecast):
        places = positions(finals.id, played["id"].astype(np.int64))
        eve = Comparison(now.margin, *(take(played[key], places) for key in forecast))
        expected = np.where(suspect, expected, eve.expected)
        suspect = suspect | eve.looks_swapped & (now.margin * now.expected < 0) | eve.swap_likelier_by(SWAP_PLAIN_AT)
    return finals[suspect], expected[suspect].tolist()
