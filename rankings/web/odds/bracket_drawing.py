"""A tournament as nested boxes of HTML, which the stylesheet lays out as a bracket."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

from rankings.engine.arrays import Floats
from rankings.engine.draw import Slot
from rankings.models.game import Game
from rankings.publishing.ranking import Ranking
from rankings.publishing.tournament import Tournament
from rankings.scores.wording import ending
from rankings.web.kit.links import quick_url, team_links
from rankings.web.kit.numbers import day, percent
from rankings.web.kit.words import played_score

LAST_ROUNDS = {1: "Final", 2: "Semifinals", 3: "Quarterfinals"}
KNOWN_SIDE = '<p class="{state}"><small>{seed}</small> <a href="{url}">{name}</a> <b>{figure}</b></p>'
LIKELY_SIDE = (
    '<p class="likely"><small>{seed}</small> <i><span class="visually-hidden">Likeliest: </span>{name}</i></p>'
)
WON = '<span class="visually-hidden">, won</span>'


class Entrant(NamedTuple):
    name: str
    url: str
    seed: int
    region: str


class Stage(NamedTuple):
    name: str
    rounds: list[str]
    boxes: SafeString


@dataclass(frozen=True)
class Drawing:
    tournament: Tournament
    ranking: Ranking
    winning: dict[Slot, Floats]

    @cached_property
    def entrants(self) -> list[Entrant]:
        league = self.ranking.league
        link, entrants = team_links(league, league.seasons.all(), self.ranking.season), []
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
                SafeString(self._box(slots[-1])),
            )
            for region, slots in regions.items()
            if slots
        ]

    def _box(self, slot: Slot) -> str:
        """A game, after those that feed it. A recursive template would take a tenth of a second over 511 games."""
        game = self.tournament.games.get(slot)
        feeders = "".join(
            self._box(side) for side in slot.sides if isinstance(side, Slot) and side.region == slot.region
        )
        if feeders:
            feeders = f'<div class="feeders">{feeders}</div>'
        sides = "".join(self._side(slot, side, game) for side in slot.sides)
        if game:
            note = f'<a href="{quick_url("game", self.ranking.league.slug, game.pk)}">{self._note(slot, game)}</a>'
        else:
            hosted = slot.is_hosted(self.tournament.bracket.hosted_rounds)
            note = f"<span>{'Better seed hosts' if hosted else 'Neutral site'}</span>"
        box = f'<div class="slot" role="group" aria-label="{self.rounds[slot.round]}">{sides}{note}</div>'
        return f'<div class="branch">{feeders}{box}</div>\n'

    def _side(self, slot: Slot, side: Slot | int, game: Game | None) -> str:
        progress = self.tournament.progress
        if isinstance(side, Slot) and side not in progress.winners:
            likeliest = self.entrants[side.entrants[self.winning[side].argmax()]]
            return LIKELY_SIDE.format(seed=likeliest.seed, name=escape(likeliest.name))
        entrant = progress.winners[side] if isinstance(side, Slot) else side
        if game and slot in progress.winners:
            won = progress.winners[slot] == entrant
            score = played_score(game, self.ranking.league.sport_rules)
            is_away = game.away_id == self.tournament.entries[entrant].team_id
            figure = str(score[is_away]) if score else "W" if won else "L"
            state, figure = ("won", figure + WON) if won else ("lost", figure)
        else:
            state, figure = "set", escape(percent(self.winning[slot].item(slot.entrants.index(entrant))))
        name, url, seed, _ = self.entrants[entrant]
        return KNOWN_SIDE.format(state=state, seed=seed, url=escape(url), name=escape(name), figure=figure)

    def _note(self, slot: Slot, game: Game) -> str:
        how = ""
        if slot in self.tournament.progress.winners:
            how = ending(game, self.ranking.league.sport_rules)
        elif slot not in self.tournament.progress.hosts:
            how = "tied"
        return ", ".join(filter(None, (day(game.date, year=False), how)))
