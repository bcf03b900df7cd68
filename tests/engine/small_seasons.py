"""Seasons for the engine's tests, from games written as (home, home score, away score, away, {extras})."""

import dataclasses

import numpy as np

from rankings.engine.games import NO_TIME, Games
from rankings.engine.replay import replay
from rankings.engine.season import Season, Teams
from rankings.engine.sports import SPORTS

PLAIN = {"day": 1, "neutral": False, "overtime": False, "minute": NO_TIME, "number": 1, "best_of": 0}


def season_of(results, sport="basketball", teams=None, ids=None, divisions=None, starts=None, **more):
    home, home_score, away_score, away = ([result[part] for result in results] for part in range(4))
    extras = [result[4] if len(result) > 4 else {} for result in results]
    columns = {name: [extra.get(name, plain) for extra in extras] for name, plain in PLAIN.items()}
    games = Games.in_order(home=home, away=away, home_score=home_score, away_score=away_score, **columns)
    roster = Teams.numbered(teams or max(home + away) + 1)
    for name, values, kind in (("ids", ids, int), ("divisions", divisions, str), ("starting_ratings", starts, float)):
        if values:
            roster = dataclasses.replace(roster, **{name: np.array(values, kind)})
    return Season(SPORTS[sport], roster, games, **more)


def final_table(results, last=None, **options):
    return list(replay(season_of(results, **options), last))[-1]
