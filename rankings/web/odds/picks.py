"""A reader's picks, as an address holds them: `g123=home` picks the home team of game 123."""

import re

from django.core.exceptions import BadRequest
from django.http import HttpRequest

from rankings.web.kit.ids import ID

MOST_PICKS = 100  # more than a week of a large league, and still a short address
SIDES = {"home": 1, "away": -1, "tie": 0}
KEY = re.compile(f"g{ID.pattern}")


def key_of(game_id: int) -> str:
    return f"g{game_id}"


def pick_keys(request: HttpRequest) -> list[str]:
    return [key for key in request.GET if KEY.fullmatch(key)]


def read_picks(request: HttpRequest, ties: bool) -> dict[int, int]:
    """Outcomes by game id."""
    given = {int(key[1:]): request.GET[key] for key in pick_keys(request) if request.GET[key]}
    if len(given) > MOST_PICKS:
        raise BadRequest(f"You can pick up to {MOST_PICKS} games at once, and this is {len(given)}. Go back a page.")
    sides = {word: outcome for word, outcome in SIDES.items() if outcome or ties}
    if not set(given.values()) <= set(sides):
        raise BadRequest(f"A pick must be one of: {', '.join(sides)}.")
    return {game_id: sides[str(word)] for game_id, word in given.items()}
