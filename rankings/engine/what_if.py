"""The ratings and the schedule as they would be after some picked results."""

from collections.abc import Mapping
from dataclasses import fields, replace

import numpy as np

from rankings.engine.arrays import Floats
from rankings.engine.forecast import USUAL_BEST_OF, margin_chances, predict
from rankings.engine.games import Games
from rankings.engine.methods.power import POWER
from rankings.engine.power.constants import LEARNED_FROM, in_use, put_in_use
from rankings.engine.replay import resume
from rankings.engine.season import Season
from rankings.engine.sports import Sport
from rankings.engine.standings import Schedule
from rankings.engine.table import Table


def with_picks(
    schedule: Schedule, picks: Mapping[int, int], table: Table, sport: Sport, best_of: Mapping[int, int]
) -> Schedule:
    """The schedule with these coming games, by id, given these outcomes. `best_of` holds any unusual lengths."""
    picked = np.isin(schedule.id, list(picks))
    outcome, margin = schedule.outcome.copy(), schedule.margin.copy()
    outcome[picked] = [picks[id] for id in schedule.id[picked].tolist()]
    margin[picked] = _usual_margins(schedule[picked], outcome[picked], table, sport, best_of)
    return replace(schedule, outcome=outcome, margin=margin)


def _usual_margins(
    games: Schedule, outcomes: Floats, table: Table, sport: Sport, best_of: Mapping[int, int]
) -> list[int]:
    """Ratings need a margin, so a picked winner gets its mean margin over the games that it wins: upsets are close."""
    forecast, usual = predict(table, games, sport), []
    for index, outcome in enumerate(outcomes):
        margins, chances = margin_chances(forecast, index, sport, best_of.get(games.id[index], USUAL_BEST_OF))
        as_picked = chances * (np.sign(margins) == outcome)
        usual.append(round(margins @ as_picked / as_picked.sum()) if outcome else 0)
    return usual


def table_after(season: Season, table: Table, picked: Schedule) -> Table:
    """Power after `picked`, where `season` holds the games that `table` includes. Only Power's columns are current.

    Power is fitted to all games at once, so the days between are skipped: any number of picks costs one fit.
    """
    added = Games.in_order(
        home=picked.home,
        away=picked.away,
        home_score=picked.margin.clip(min=0),
        away_score=(-picked.margin).clip(min=0),
        neutral=picked.neutral,
        day=picked.day.clip(min=table.day + 1),  # a game may be overdue
    )
    names = [field.name for field in fields(Games)]
    games = Games(**{name: np.concatenate([getattr(season.games, name), getattr(added, name)]) for name in names})
    eve = table.carried_to(int(added.day[-1]) - 1)
    put_in_use({**in_use(table), LEARNED_FROM: np.inf}, eve)  # retuning is slow, and imagined games teach nothing
    return next(resume(replace(season, games=games), eve, [POWER]))
