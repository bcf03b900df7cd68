"""Whether a column headed `Game` numbers doubleheaders, or only counts the games of a night, series or season."""

from collections import Counter
from collections.abc import Sequence

from rankings.formats.cells import keyword
from rankings.formats.problems import BadFile
from rankings.formats.records import GameRecord

# Two pairs numbered 1 and 2 may well be an evening's results, with one pair's first game already entered.
SHORTEST_COUNT = 3


def only_counts(records: Sequence[GameRecord], in_own_words: bool) -> bool:
    """A doubleheader's second game follows a first between the same teams, and a count runs from 1 without repeats.

    Passing over real numbers could overwrite a first game with a second. So where neither fits, Fieldhouse's own
    headings mean what they say, and any others raise BadFile.
    """
    games = {(r.date, frozenset((keyword(r.home), keyword(r.away))), r.number or 1): r for r in records}
    strays = [
        record for (date, pair, number), record in games.items() if number > 1 and (date, pair, number - 1) not in games
    ]
    uses = Counter((date, number) for date, _, number in games)
    numbers, once_a_night = {number for _, number in uses}, set(uses.values()) == {1}
    common = 3 * len(strays) >= len(games)
    in_turn = once_a_night and any((r.date, (r.number or 1) - 1) in uses for r in strays)
    if len(numbers) < 2 or not (common or in_turn):
        return False
    if once_a_night and max(numbers) == len(numbers) >= SHORTEST_COUNT:
        return True
    if in_own_words:
        return False
    stray = strays[0]
    raise BadFile(
        f"{stray.where}: this is game {stray.number}, but the file has no earlier game of {stray.home} and "
        f"{stray.away} on {stray.date}. "
        'Head the column "Doubleheader" if it numbers doubleheaders, or "No." if it only counts the games.'
    )
