"""A knockout draw: who meets whom, from seeds and regions. Entrants are positions in a list."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

PLAY_IN = 0  # stands in for the round of a game between teams that share a seed


class Seeding(NamedTuple):
    region: str
    seed: int


@dataclass(eq=False)
class Slot:
    """A game of the draw. Each side is an entrant, or the slot whose winner it will be."""

    sides: tuple["Slot | int", "Slot | int"]
    region: str | None  # None in the final stage
    is_play_in: bool = False
    round: int = 1  # counted back from the final, which is 1
    entrants: list[int] = field(init=False)  # all who could get here, from the top of the draw down

    def __post_init__(self) -> None:
        self.entrants = [entrant for side in self.sides for entrant in entrants_of(side)]

    def is_hosted(self, hosted_rounds: Collection[int]) -> bool:
        return (PLAY_IN if self.is_play_in else self.round) in hosted_rounds

    def walk(self) -> Iterator["Slot"]:
        """Every slot that leads here, each after those that feed it, and last of all this one."""
        for side in self.sides:
            if isinstance(side, Slot):
                yield from side.walk()
        yield self

    def by_round(self) -> list[list["Slot"]]:
        """The same slots, from the first round to this one's."""
        rounds = defaultdict(list)
        for slot in self.walk():
            rounds[slot.round].append(slot)
        return [rounds[number] for number in sorted(rounds, reverse=True)]


def entrants_of(side: Slot | int) -> list[int]:
    return side.entrants if isinstance(side, Slot) else [side]


def make_draw(seedings: Sequence[Seeding], games_per_round: int | None = None) -> Slot:
    """The final, for two or more entrants. Regions are seeded against each other in order of first appearance."""
    regions: dict[str, dict[int, list[Slot | int]]] = defaultdict(lambda: defaultdict(list))
    for entrant, (region, seed) in enumerate(seedings):
        regions[region][seed].append(entrant)
    champions = [
        _knockout([_knockout(seeds[seed], region, is_play_in=True) for seed in sorted(seeds)], region, games_per_round)
        for region, seeds in regions.items()
    ]
    final = _knockout(champions, None)
    if not isinstance(final, Slot):
        raise ValueError("A draw needs at least two entrants.")
    for slot in reversed(list(final.walk())):
        for side in slot.sides:
            if isinstance(side, Slot):
                side.round = slot.round + 1
    return final


def _knockout(
    lines: Sequence[Slot | int], region: str | None, most_games: int | None = None, *, is_play_in: bool = False
) -> Slot | int:
    """In each round the lowest lines play, best against worst, and the rest have a bye. Nobody is reseeded."""
    lines = list(lines)
    for games in _games_by_round(len(lines), most_games or len(lines)):
        for place in range(len(lines) - 2 * games, len(lines) - games):
            lines[place] = Slot((lines[place], lines.pop()), region, is_play_in)
    return lines[0]


def _games_by_round(lines: int, most_games: int) -> list[int]:
    """From the first round. Going back from the final, each round is as full as it may be."""
    rounds: list[int] = []
    while (through := sum(rounds) + 1) < lines:
        rounds.append(min(through, most_games, lines - through))
    return rounds[::-1]


def snake(teams: int, regions: Sequence[str], play_ins: int = 0) -> list[Seeding]:
    """Seeds for teams in order of merit, dealt to the regions back and forth. The last teams share the last seeds."""
    regions, lines = regions or [""], []
    for line in range(teams - play_ins):
        row, place = divmod(line, len(regions))
        lines.append(Seeding(regions[~place if row % 2 else place], row + 1))
    return lines + lines[::-1][:play_ins]
