"""Whether a column headed `Game` numbers doubleheaders, or only counts the games of a night, series or season."""

from collections import Counter
from collections.abc import Sequence

from rankings.formats.cells import keyword
from rankings.formats.problems import BadFile
from rankings.formats.records import GameRecord

# A third game may be listed without the second, as when a file has only the evening's results. A fourth is a count.
HIGHEST_ALONE = 3


def only_counts(records: Sequence[GameRecord]) -> bool:
    """A doubleheader's second game follows a first between the same teams. Raises BadFile if in doubt."""
    games = {(r.date, frozenset((keyword(r.home), keyword(r.away))), r.number or 1): r for r in records}
    strays = [
        record for (date, pair, number), record in games.items() if number > 1 and (date, pair, number - 1) not in games
    ]
    highest = max((record.number or 1 for record in strays), default=0)
    if highest > HIGHEST_ALONE:
        return True
    uses = Counter((date, number) for date, _, number in games)
    varies = len({number for _, number in uses}) > 1
    common = 3 * len(strays) >= len(games)
    # In a night's count no number comes twice, and each follows that of another pair.
    in_turn = set(uses.values()) == {1} and any((r.date, (r.number or 1) - 1) in uses for r in strays)
    if not (varies and (common or in_turn)):
        return False
    if highest == HIGHEST_ALONE:
        return True
    stray = strays[0]
    raise BadFile(
        f"{stray.where}: this is game 2, but {stray.home} and {stray.away} have no game 1 on {stray.date}. "
        'Head the column "Doubleheader" if it numbers doubleheaders, or "No." if it only counts the games.'
    )
