"""A conference, a division or any other set of teams: where they stand, and where they are headed."""

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rankings.engine import standings
from rankings.engine.arrays import Flags, Floats, Ints
from rankings.engine.forecast import predict
from rankings.engine.simulate import TitleOdds, title_odds
from rankings.engine.sports import Sport
from rankings.engine.standings import Schedule
from rankings.engine.table import Table
from rankings.publishing.forecasts import GameForecast, forecast_games
from rankings.publishing.ranking import Ranking
from rankings.publishing.schedule import load_schedule


@dataclass(frozen=True)
class Race:
    """Arrays by team are in the ranking's order, and run on through the unrated opponents."""

    members: Ints  # by name, so that odds do not depend on ids
    schedule: Schedule  # every game of a member, and perhaps others
    team_count: int
    table: Table
    sport: Sport
    due: dict[int, GameForecast]  # by id, unplayed games dated within the table: each keeps the forecast of its eve

    @classmethod
    def of(
        cls, ranking: Ranking, among: Flags | None = None, as_of: dt.date | None = None, also: Collection[int] = ()
    ) -> "Race":
        """`also` names games, by id, that the schedule should hold even if no member is in them."""
        members, league, table = _by_name(ranking, among), ranking.league, ranking.table
        schedule, team_count = load_schedule(ranking, members, as_of, also)
        due = ranking.season.games.in_bulk(schedule.id[schedule.to_come & (schedule.day <= table.day)].tolist())
        forecasts = forecast_games(league, due.values(), as_of)
        return cls(members, schedule, team_count, table, league.sport_rules, forecasts)

    @cached_property
    def is_member(self) -> Flags:
        return np.isin(np.arange(self.team_count), self.members)

    @cached_property
    def games(self) -> Schedule:
        """Those that count in the standings."""
        return self.schedule.within(self.is_member)

    @property
    def games_left(self) -> int:
        return int(self.games.to_come.sum())

    @cached_property
    def is_uneven(self) -> bool:
        """Whether some members have twice as many games in the standings as others."""
        ones = np.ones(len(self.games))
        games = self.games.sum_by_team(ones, ones, self.team_count)[self.members]
        return bool(games.any() and games.max() >= 2 * games.min())

    @cached_property
    def places(self) -> Floats:
        return standings.places(self.games, np.zeros(self.team_count), self.sport)

    def records(self, games: Schedule) -> Floats:
        return standings.records(games, self.team_count)

    def chances(self, games: Schedule) -> Floats:
        """A row per game between rated teams: the chances of a home win, an away win and a tie."""
        forecast = predict(self.table, games, self.sport)
        chances = np.column_stack([forecast.home_win, forecast.away_win, forecast.tie])
        for index in np.flatnonzero(np.isin(games.id, list(self.due))):
            made = self.due[games.id[index]]
            chances[index] = made.home_win, made.away_win, made.tie
        return chances

    def projected(self, games: Schedule) -> Floats:
        """Records, plus the chances in the games to come. A simulation would only add noise to these sums."""
        coming = games.forecastable(self.table)
        return self.records(games) + standings.expected_records(coming, self.chances(coming), self.team_count)

    @cached_property
    def odds(self) -> TitleOdds:
        """Unknown if the members have no games against each other."""
        chances = np.full(self.team_count, np.nan)
        if not len(self.games):
            return TitleOdds(chances, 0)
        odds = title_odds(self.table, self.members, self.games, self.sport)
        chances[self.members] = odds.chances
        return odds._replace(chances=chances)

    def in_order(self) -> list[int]:
        """The members as the standings list them. Of two level teams, the one further above .500 is shown first."""
        wins, losses, _ = self.records(self.games)[self.members].T
        order = np.lexsort((-self.table.teams["power"][self.members], losses - wins, self.places[self.members]))
        return self.members[order].tolist()


class Projection(NamedTuple):
    wins: float
    losses: float
    ties: float
    games: int  # those forecast
    left_out: int  # those against unrated teams


def projected_record(ranking: Ranking, place: int, as_of: dt.date | None) -> Projection | None:
    """One team's overall record, as the standings project it. None if no game to come has a forecast."""
    race = Race.of(ranking, np.arange(len(ranking.teams)) == place, as_of)
    if not (games := len(race.schedule.forecastable(race.table))):
        return None
    wins, losses, ties = race.projected(race.schedule)[place].tolist()
    return Projection(wins, losses, ties, games, int(race.schedule.to_come.sum()) - games)


def _by_name(ranking: Ranking, among: Flags | None) -> Ints:
    places = range(len(ranking.teams)) if among is None else np.flatnonzero(among).tolist()
    return np.array(sorted(places, key=lambda place: ranking.teams[place].name), np.int64)
