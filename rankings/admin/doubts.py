"""The desk's question about an unlikely score, for a page of games at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rankings.engine.sports import Sport
from rankings.engine.weeks import DAY
from rankings.models.game import Game, Status
from rankings.publishing.history import table_as_of
from rankings.publishing.lines import as_lines
from rankings.scores.surprise import COMPARED, MOST_SPREADS, Doubt, _compare


def doubts_about(games: Sequence[Game], sport: Sport) -> Iterator[tuple[Game, Doubt]]:
    """Among results that are about to be saved, going by the ratings on their eve."""
    by_date = defaultdict(list)
    for game in games:
        if game.status == Status.FINAL:
            by_date[game.date].append(game)
    for date, finals in by_date.items():
        if table := table_as_of(finals[0].season, date - DAY):
            columns = {name: [getattr(game, name) for game in finals] for name in COMPARED}
            eve = _compare(table, as_lines(columns, len(finals)), sport)
            swapped = eve.looks_swapped
            for place in (swapped | (abs(eve.margin - eve.expected) > MOST_SPREADS * eve.spread)).nonzero()[0]:
                yield finals[place], Doubt(float(eve.expected[place]), bool(swapped[place]))
