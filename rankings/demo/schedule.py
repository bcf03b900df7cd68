"""Who plays whom in a simulated season."""

from collections.abc import Iterator
from random import Random

Pairs = list[tuple[str, str]]


def rounds(conferences: list[list[str]], count: int, chance: Random) -> list[Pairs]:
    """Open rounds first, which link the conferences, then as many full turns of conference play as leave room."""
    turn = [
        [pair for pairs in same_round for pair in pairs]
        for same_round in zip(*(_round_robin(teams) for teams in conferences), strict=True)
    ]
    returns = [[(away, home) for home, away in pairs] for pairs in turn]
    conference_play = turn + returns if count > 2 * len(turn) + 3 else turn
    everyone = [team for teams in conferences for team in teams]
    orders = [chance.sample(everyone, len(everyone)) for _ in range(count - len(conference_play))]
    return [list(zip(order[::2], order[1::2], strict=True)) for order in orders] + conference_play


def _round_robin(teams: list[str]) -> Iterator[Pairs]:
    fixed, *circle = teams
    for turn in range(len(circle)):
        seats = [fixed, *circle[turn:], *circle[:turn]]
        pairs = [(seats[seat], seats[-1 - seat]) for seat in range(len(seats) // 2)]
        yield [(away, home) for home, away in pairs] if turn % 2 else pairs
