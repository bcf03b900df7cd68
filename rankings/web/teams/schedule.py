"""A team's games, seen from its own side."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rankings.engine.sports import Sport
from rankings.models.game import Game, Stage
from rankings.models.season import Season
from rankings.publishing.forecasts import GameForecast
from rankings.publishing.listings import REMOVED, Listing
from rankings.scores import wording
from rankings.web.kit import numbers, words
from rankings.web.kit.links import quick_url, team_links


class Record(NamedTuple):
    wins: int
    losses: int
    ties: int

    def __str__(self) -> str:
        return numbers.record(*self)

    @classmethod
    def of(cls, letters: list[str]) -> "Record":
        return cls(*map(letters.count, "WLT"))


NO_RESULTS = Record(0, 0, 0)


def letter_of(winner: str, side: str) -> str:
    return "T" if not winner else "W" if winner == side else "L"


@dataclass(frozen=True)
class TeamGame:
    game: Game
    sport: Sport
    team: Listing
    opponent: Listing
    url: str = ""
    opponent_url: str = ""
    forecast: GameForecast | None = None
    as_of: dt.date | None = None  # a result after this date counts as still to come

    @property
    def side(self) -> str:
        return "home" if self.game.home_id == self.team.id else "away"

    @property
    def sign(self) -> int:
        """Turns a figure from the home side into one from this team's."""
        return 1 if self.side == "home" else -1

    @property
    def site(self) -> str:
        return "neutral" if self.game.neutral else self.side

    @property
    def versus(self) -> str:
        return "at" if self.site == "away" else "vs"

    @cached_property
    def played(self) -> bool:
        return self.game.is_decided and self.game.date <= (self.as_of or dt.date.max)

    @property
    def to_play(self) -> bool:
        return not self.played and self.game.status not in words.CALLED_OFF

    @property
    def in_record(self) -> bool:
        return self.played and self.game.stage != Stage.EXHIBITION

    @property
    def both_rated(self) -> bool:
        return self.team.rated and self.opponent.rated

    @property
    def counted(self) -> bool:
        """Whether it enters the ratings."""
        return self.in_record and self.both_rated and self.scores is not None

    @cached_property
    def letter(self) -> str:
        return letter_of(self.game.result(self.sport)[0], self.side) if self.played else ""

    @cached_property
    def scores(self) -> tuple[int, int] | None:
        """Its own first. None for a forfeit, whose score is only a convention."""
        score = words.played_score(self.game, self.sport) if self.played else None
        return score[::-1] if score and self.side == "away" else score

    @property
    def margin(self) -> int | None:
        return self.scores[0] - self.scores[1] if self.scores else None

    @property
    def score_text(self) -> str:
        return "{}–{}".format(*self.scores) if self.scores else ""

    @property
    def ending(self) -> str:
        return wording.ending(self.game, self.sport) if self.played else ""

    @property
    def result(self) -> str:
        """W 70–68 OT."""
        return " ".join(filter(None, (self.letter, self.score_text, self.ending)))

    @property
    def expected_margin(self) -> float | None:
        return self.sign * self.forecast.margin if self.forecast else None

    @property
    def win_chance(self) -> float | None:
        return (self.forecast.home_win if self.side == "home" else self.forecast.away_win) if self.forecast else None


def season_entries(
    season: Season, team_id: int, games: Iterable[Game], teams: dict[int, Listing], as_of: dt.date | None = None
) -> list[TeamGame]:
    league, team = season.league, teams.get(team_id, REMOVED)
    team_url = team_links(league, league.seasons.all(), season)

    def entry(game: Game) -> TeamGame:
        opponent = teams.get(game.away_id if game.home_id == team_id else game.home_id, REMOVED)
        url = quick_url("game", league.slug, game.pk)
        return TeamGame(game, league.sport_rules, team, opponent, url, team_url(opponent.slug), as_of=as_of)

    return list(map(entry, games))


def record_of(entries: Iterable[TeamGame]) -> Record:
    return Record.of([entry.letter for entry in entries if entry.in_record])
