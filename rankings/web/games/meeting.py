"""Two teams at a site, as the ratings stood on one evening: what a game's page and a matchup's have in common."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rankings.engine.method import Column
from rankings.engine.sports import Sport
from rankings.models.game import Game, pairing
from rankings.models.season import Season
from rankings.publishing.forecasts import GameForecast, Pair, forecast_pairs
from rankings.publishing.listings import REMOVED, Listing
from rankings.web.kit.selection import Selection
from rankings.web.kit.words import projected_scores
from rankings.web.teams.schedule import Record, TeamGame, record_of, season_entries
from rankings.web.teams.standing import Standing, standing


class Contender(NamedTuple):
    team: Listing
    url: str
    record: Record
    standing: Standing | None
    results: list[TeamGame]


@dataclass(frozen=True)
class Meeting:
    selection: Selection  # its date is the evening that the ratings are from
    season: Season
    pair: Pair
    game: Game | None = None  # None for a matchup that is only imagined

    @property
    def sport(self) -> Sport:
        return self.selection.league.sport_rules

    @property
    def column(self) -> Column:
        return self.selection.column

    @property
    def home(self) -> Listing:
        return self.selection.listings.get(self.pair.home_id, REMOVED)

    @property
    def away(self) -> Listing:
        return self.selection.listings.get(self.pair.away_id, REMOVED)

    @property
    def title(self) -> str:
        return pairing(self.away.name, self.home.name, self.pair.neutral)

    @cached_property
    def forecast(self) -> GameForecast | None:
        """None with an unrated team, and for an imagined game between tiers that never meet."""
        return None if self.is_across_tiers and not self.game else self._forecast

    @property
    def is_across_tiers(self) -> bool:
        return bool(self._forecast and self._forecast.unlinked)

    @property
    def is_linked(self) -> bool:
        """Whether this season's games connect the two, if only through others."""
        if not (ranking := self.selection.ranking) or not self._forecast:
            return False
        home, away = (ranking.values("group")[ranking.place_of[team.id]] for team in (self.home, self.away))
        return bool(home == away)

    @property
    def projected(self) -> tuple[str, str] | None:
        """The home score, then the away one."""
        return projected_scores(self.forecast, self.sport) if self.forecast and not self.sport.in_sets else None

    @cached_property
    def contenders(self) -> list[Contender]:
        """The visitor, then the host, each with its season up to that evening."""
        link, ranking, date = self.selection.team_links(), self.selection.ranking, self.selection.date
        games = self.season.games.results().in_order()
        games = games.filter(date__lte=date) if date else games
        found = []
        for team in (self.away, self.home):
            results = season_entries(self.season, team.id, games.of_team(team.id), self.selection.listings)
            stands = standing(ranking, self.column, team.id) if ranking else None
            found.append(Contender(team, link(team.slug), record_of(results), stands, results))
        return found

    @cached_property
    def _forecast(self) -> GameForecast | None:
        ranking = self.selection.ranking
        return forecast_pairs(ranking.table, self.sport, [self.game or self.pair])[0] if ranking else None
