"""A day's games, each with its teams and forecast, and those among them that stand out."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rankings.engine.ranks import rank
from rankings.engine.sports import Sport
from rankings.engine.table import Table
from rankings.models.game import Game, Stage, Status
from rankings.publishing.forecasts import GameForecast
from rankings.publishing.listings import Listing
from rankings.scores import wording
from rankings.web.kit import words

FEATURED = 3
GAMES_PER_FEATURE = 3  # on a quiet day, "best" must still leave most games out
# Of a matchup's appeal, this much is how even it is, and the rest is how strong its weaker team is.
EVENNESS_SHARE = 0.25
UPSET_ODDS = 1.5  # Unless the loser was favored by more than 60–40, nobody would call the result an upset.


class Competitor(NamedTuple):
    team: Listing
    url: str
    rank: int | None


@dataclass(frozen=True)
class Fixture:
    """Pairs are in the order that a scoreboard lists them: the visitor, then the host."""

    game: Game
    sport: Sport
    url: str
    away: Competitor
    home: Competitor
    forecast: GameForecast | None
    state: str
    tier: str  # its division, where those never meet and so each has ranks of its own

    @property
    def best_rank(self) -> int | None:
        return min(filter(None, (self.away.rank, self.home.rank)), default=None)

    @cached_property
    def winner(self) -> str:
        return self.game.result(self.sport)[0]

    @cached_property
    def margin(self) -> int | None:
        return words.played_margin(self.game, self.sport)

    @property
    def scores(self) -> tuple[object, object] | None:
        if not self.game.is_decided:
            return None
        if self.margin is None:
            return ("W", "L") if self.winner == "away" else ("L", "W")
        return self.game.away_score, self.game.home_score

    @property
    def is_forecast(self) -> bool:
        """Whether there is a forecast, and a game to hold it against."""
        return bool(self.forecast) and (self.game.status == Status.SCHEDULED or self.margin is not None)

    @property
    def chances(self) -> tuple[float, float] | None:
        return (self.forecast.away_win, self.forecast.home_win) if self.forecast and self.is_forecast else None

    @property
    def projected(self) -> tuple[str, str] | None:
        if not (self.forecast and self.is_forecast) or self.sport.in_sets:
            return None
        return words.projected_scores(self.forecast, self.sport)[::-1]

    @property
    def winners_chance(self) -> float | None:
        """None unless the score itself decided the game."""
        return self.chances[self.margin > 0] if self.chances and self.margin else None

    @property
    def is_upset(self) -> bool:
        return self.is_sound and self.favorite_lost(UPSET_ODDS)

    def favorite_lost(self, odds: float = 1) -> bool:
        """Whether the loser's chance was more than `odds` times the winner's."""
        chances, margin = self.chances, self.margin
        return bool(chances and margin and odds * chances[margin > 0] < chances[margin < 0])

    @property
    def is_sound(self) -> bool:
        """Whether its forecast deserves to be featured or scored."""
        sound = self.forecast and self.is_forecast and not self.forecast.unlinked
        return bool(sound) and self.game.stage != Stage.EXHIBITION

    @property
    def notes(self) -> list[str]:
        guess = self.forecast and self.is_forecast and self.forecast.unlinked and "Unlinked teams: only a guess"
        first = wording.ending(self.game, self.sport) if self.game.is_decided else self.state
        return [note for note in (first[:1].upper() + first[1:], *words.occasion(self.game), guess) if note]

    @property
    def winner_and_loser(self) -> tuple[Competitor, Competitor]:
        return (self.home, self.away) if self.winner == "home" else (self.away, self.home)

    @property
    def winning_score(self) -> str:
        return words.winner_first(words.played_score(self.game, self.sport))


def best_matchups(fixtures: list[Fixture], table: Table) -> list[Fixture]:
    """Strong teams, evenly matched, as it looked beforehand."""
    places = rank(table.teams["power"])
    strength = dict(zip(table.team_ids.tolist(), (1 - np.sqrt(places / len(places))).tolist(), strict=True))

    def appeal(fixture: Fixture) -> float:
        away, home = fixture.chances or (0, 1)
        weaker = min(strength.get(side.team.id, 0) for side in (fixture.away, fixture.home))
        return EVENNESS_SHARE * (1 - abs(home - away)) + (1 - EVENNESS_SHARE) * weaker

    sound = [fixture for fixture in fixtures if fixture.is_sound]
    to_come = [fixture for fixture in sound if not fixture.game.is_decided]
    return sorted(to_come or sound, key=appeal, reverse=True)[: min(FEATURED, len(fixtures) // GAMES_PER_FEATURE)]


def biggest_upsets(fixtures: list[Fixture]) -> list[Fixture]:
    upsets = (fixture for fixture in fixtures if fixture.is_upset)
    return sorted(upsets, key=lambda fixture: fixture.winners_chance or 0)[:FEATURED]
