"""A tournament as nested boxes, which the stylesheet lays out as a bracket."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rankings.engine.arrays import Floats
from rankings.engine.draw import Slot, entrants_of
from rankings.models.game import Game
from rankings.publishing.ranking import Ranking
from rankings.publishing.tournament import Tournament
from rankings.scores.wording import ending
from rankings.web.kit.numbers import day, percent
from rankings.web.teams.links import game_links, season_team_links

LAST_ROUNDS = {1: "Final", 2: "Semifinals", 3: "Quarterfinals"}


class Entrant(NamedTuple):
    name: str
    url: str
    seed: int
    region: str


class Side(NamedTuple):
    entrant: Entrant
    figure: str  # the score, or the chance of winning
    state: str  # "won", "lost", "set" (it will play) or "likely" (the likeliest to get here)


class Box(NamedTuple):
    round: str
    sides: list[Side]
    note: str
    url: str
    feeders: list["Box"]


class Stage(NamedTuple):
    name: str
    rounds: list[str]
    last: Box


@dataclass(frozen=True)
class Drawing:
    tournament: Tournament
    ranking: Ranking
    winning: dict[Slot, Floats]

    @cached_property
    def entrants(self) -> list[Entrant]:
        link, entrants = season_team_links(self.ranking.season), []
        for entry in self.tournament.entries:
            team = self.ranking.listings.get(entry.team_id) or entry.team
            entrants.append(Entrant(team.name, link(team.slug), entry.seed, entry.region))
        return entrants

    @cached_property
    def rounds(self) -> dict[int, str]:
        """Names by number, from the final back."""
        games = Counter(slot.round for slot in self.winning)
        proper = {slot.round for slot in self.winning if not slot.is_play_in}
        names, teams = {}, 1
        for round in sorted(games):
            teams += games[round]
            names[round] = LAST_ROUNDS.get(round, f"Round of {teams}") if round in proper else "Play-in"
        return names

    def stages(self) -> list[Stage]:
        """Each region that has games, then the final stage if there is one."""
        regions: dict[str | None, list[Slot]] = {entry.region: [] for entry in self.tournament.entries} | {None: []}
        for slot in self.tournament.final.walk():
            regions[slot.region].append(slot)
        return [
            Stage(
                "Final stage" if region is None else region,
                [self.rounds[round] for round in sorted({slot.round for slot in slots}, reverse=True)],
                self._box(slots[-1]),
            )
            for region, slots in regions.items()
            if slots
        ]

    @cached_property
    def _game_link(self) -> Callable[[int], str]:
        return game_links(self.ranking.league)

    def _box(self, slot: Slot) -> Box:
        game = self.tournament.games.get(slot)
        feeders = [self._box(side) for side in slot.sides if isinstance(side, Slot) and side.region == slot.region]
        url = self._game_link(game.pk) if game else ""
        sides = [self._side(slot, side, game) for side in slot.sides]
        return Box(self.rounds[slot.round], sides, self._note(slot, game), url, feeders)

    def _side(self, slot: Slot, side: Slot | int, game: Game | None) -> Side:
        progress = self.tournament.progress
        entrant = progress.occupant(side)
        if entrant is None:
            assert isinstance(side, Slot)
            return Side(self.entrants[entrants_of(side)[self.winning[side].argmax()]], "", "likely")
        if game and slot in progress.winners:
            won = progress.winners[slot] == entrant
            score = game.home_score if game.home_id == self.tournament.entries[entrant].team_id else game.away_score
            figure = ("W" if won else "L") if score is None or game.forfeited_by else str(score)
            return Side(self.entrants[entrant], figure, "won" if won else "lost")
        return Side(self.entrants[entrant], percent(self.winning[slot][slot.entrants.index(entrant)]), "set")

    def _note(self, slot: Slot, game: Game | None) -> str:
        if game is None:
            hosted = slot.is_hosted(self.tournament.bracket.hosted_rounds)
            return "Better seed hosts" if hosted else "Neutral site"
        how = ""
        if slot in self.tournament.progress.winners:
            how = ending(game, self.ranking.league.sport_rules)
        elif slot not in self.tournament.progress.hosts:
            how = "tied"
        return ", ".join(filter(None, (day(game.date, year=False), how)))
