"""A bracket filled in from the scores, with the odds of what is left."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from rankings.engine.arrays import Floats
from rankings.engine.bracket import Progress, field_of, winning_chances
from rankings.engine.draw import Seeding, Slot, entrants_of, make_draw
from rankings.engine.table import Table
from rankings.models.bracket import Bracket, Entry
from rankings.models.game import DECIDED, Game, Side, Stage, Status
from rankings.publishing.forecasts import Pair, forecast_games


@dataclass(frozen=True)
class Tournament:
    bracket: Bracket
    entries: list[Entry]  # the draw's entrants
    final: Slot
    progress: Progress = field(default_factory=Progress)
    games: dict[Slot, Game] = field(default_factory=dict)  # played or scheduled
    passed_over: list[Game] = field(default_factory=list)  # would fill a slot, were they marked as postseason

    @classmethod
    def as_of(cls, bracket: Bracket, date: dt.date | None = None) -> "Tournament | None":
        """None if deleting teams has left it fewer than two."""
        entries = list(bracket.entries.all())
        if len(entries) < 2:
            return None
        tournament = cls(bracket, entries, make_draw(_seedings(entries), bracket.games_per_round))
        tournament._fill(date or dt.date.max)
        tournament._forecast(date or dt.date.max)
        return tournament

    @property
    def champion(self) -> int | None:
        return self.progress.winners.get(self.final)

    def chances(self, table: Table) -> dict[Slot, Floats]:
        """For each slot, the chance that each of its entrants wins it."""
        entrants = field_of(table, np.array([entry.team_id for entry in self.entries]))
        return winning_chances(self.final, _seedings(self.entries), self.bracket.hosted_rounds, entrants, self.progress)

    def pairings(self) -> list[Pair]:
        """The games whose teams are known but that are not on the schedule yet, with the better seed at home."""
        pairs = []
        for slot in self.final.walk():
            if (pair := self.progress.pair(slot)) and slot not in self.games:
                home, away = sorted(
                    (self.entries[each] for each in pair), key=lambda entry: (entry.seed, entry.position)
                )
                pairs.append(Pair(home.team_id, away.team_id, not slot.is_hosted(self.bracket.hosted_rounds)))
        return pairs

    def _fill(self, through: dt.date) -> None:
        meetings = self._meetings()
        for slot in self.final.walk():
            if pair := self.progress.pair(slot):
                top, bottom = pair
                games = meetings[frozenset((self.entries[top].team_id, self.entries[bottom].team_id))]
                fed = [self.games[side].date for side in slot.sides if isinstance(side, Slot)]
                games = [game for game in games if game.date >= max(fed, default=dt.date.min)]
                self._place(slot, top, bottom, games, through)

    def _forecast(self, through: dt.date) -> None:
        coming = {slot: self.games[slot] for slot in self.progress.hosts}
        forecasts = forecast_games(self.bracket.season.league, coming.values(), through)
        for slot, game in coming.items():
            if forecast := forecasts.get(game.pk):
                on_top = game.home_id in (self.entries[entrant].team_id for entrant in entrants_of(slot.sides[0]))
                chance = forecast.home_win_if_decided
                self.progress.forecasts[slot] = chance if on_top else 1 - chance

    def _place(self, slot: Slot, top: int, bottom: int, games: list[Game], through: dt.date) -> None:
        """The first game with a winner settles the slot. A tie without a shoot-out waits for its replay."""
        for game in games:
            if game.stage != Stage.POSTSEASON:
                continue
            home, away = (top, bottom) if game.home_id == self.entries[top].team_id else (bottom, top)
            self.games[slot] = game
            if not game.is_decided or game.date > through:
                self.progress.hosts[slot] = 0 if game.neutral else 1 if home == top else -1
                return
            if winner := game.result(self.bracket.season.league.sport_rules)[0]:
                self.progress.winners[slot] = home if winner == Side.HOME else away
                return
        self.passed_over.extend(game for game in games if game.stage == Stage.REGULAR)

    def _meetings(self) -> dict[frozenset[int], list[Game]]:
        bracket, ids = self.bracket, self.bracket.entries.values("team")
        games = bracket.season.games.filter(
            home__in=ids,
            away__in=ids,
            date__range=(bracket.start, bracket.end or dt.date.max),
            status__in=(Status.SCHEDULED, *DECIDED),
        )
        meetings = defaultdict(list)
        # Results come first, so that a fixture left behind when a game was moved does not hide the score.
        for game in sorted(games.in_order(), key=lambda game: not game.is_decided):
            meetings[frozenset((game.home_id, game.away_id))].append(game)
        return meetings


def _seedings(entries: list[Entry]) -> list[Seeding]:
    return [Seeding(entry.region, entry.seed) for entry in entries]
