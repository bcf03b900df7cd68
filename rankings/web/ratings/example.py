"""A four-team league that the engine rates with a real league's settings, for the methods page."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rankings.engine.games import Games
from rankings.engine.methods import elo, elo_forecast
from rankings.engine.power.constants import Constants
from rankings.engine.replay import replay
from rankings.engine.season import Rules, Season, Teams
from rankings.engine.sports import Sport
from rankings.engine.table import Table

NAMES = ("North", "South", "East", "West")
NORTH, SOUTH, EAST, WEST = range(len(NAMES))
# (day, host, visitor, the host's margin from -3 to 3). North wins narrowly and South heavily, so that the rankings
# that predict and those that reward disagree about who is first.
GAMES = (
    (1, NORTH, SOUTH, 1),
    (1, EAST, WEST, 2),
    (2, SOUTH, EAST, 3),
    (2, WEST, NORTH, -1),
    (3, EAST, NORTH, -1),
    (3, WEST, SOUTH, -3),
)
SETS_TO_WIN = 3
LOSERS_SHARE = 0.8  # of the sport's typical score
LAST_SEASONS_RATINGS = (1100.0, 900.0)  # of a division of two, to show the carry-over


@dataclass(frozen=True)
class Example:
    season: Season
    table: Table

    @classmethod
    def rated(cls, sport: Sport, rules: Rules, constants: Constants) -> "Example":
        days, hosts, visitors, sizes = zip(*GAMES, strict=True)
        home_scores, away_scores = zip(*(_score(sport, size) for size in sizes), strict=True)
        games = Games.in_order(day=days, home=hosts, away=visitors, home_score=home_scores, away_score=away_scores)
        season = Season(sport, Teams.numbered(len(NAMES)), games, rules=rules, constants=constants)
        return cls(season, list(replay(season))[-1])

    def games(self) -> list[dict[str, Any]]:
        games = self.season.games
        return [
            {"day": day, "host": NAMES[host], "visitor": NAMES[visitor], "score": f"{scored:.0f}–{allowed:.0f}"}
            for day, host, visitor, scored, allowed in zip(
                games.day, games.home, games.away, games.home_score, games.away_score, strict=True
            )
        ]

    def teams(self) -> dict[str, dict[str, Any]]:
        """Every column of the final table, by team."""
        return {
            name: {"team": name, **{key: values[place] for key, values in self.table.teams.items()}}
            for place, name in enumerate(NAMES)
        }

    def south_hosted_share(self) -> float:
        """South's home games less its road games, as a share of its games."""
        games = self.season.games
        at_home, away = np.sum(games.home == SOUTH), np.sum(games.away == SOUTH)
        return float((at_home - away) / (at_home + away))

    def last_elo_game(self, figures: dict[str, float]) -> dict[str, Any]:
        """The last game's arithmetic. Its win probability is by the scale and home term in `figures`."""
        game = {key: values[-1] for key, values in self.table.games.items()}
        gap = np.array([game["elo_home_before"] - game["elo_away_before"]])
        return {
            **game,
            **self.games()[-1],
            "expected": elo.expected_share(gap, self.season.rules)[0],
            "chance": elo_forecast.win_probability(gap, np.ones(1), figures["elo_scale"], figures["elo_home"])[0],
            "host_after": game["elo_home_before"] + game["elo_change"],
            "visitor_after": game["elo_away_before"] - game["elo_change"],
        }

    def carry_over(self) -> dict[str, float]:
        last = np.array(LAST_SEASONS_RATINGS)
        opening = elo.opening_ratings(Teams.numbered(len(last)), last, self.season.rules)
        return {"last": last[0], "average": last.mean(), "opening": opening[0]}


def _score(sport: Sport, size: int) -> tuple[int, int]:
    if sport.in_sets:
        winner, loser = SETS_TO_WIN, SETS_TO_WIN - abs(size)
    else:
        loser = round(LOSERS_SHARE * sport.typical_score)
        winner = loser + abs(size) * max(1, round(sport.typical_spread / SETS_TO_WIN))
    return (winner, loser) if size > 0 else (loser, winner)
