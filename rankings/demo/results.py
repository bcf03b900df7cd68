"""Believable scores for two teams of known strength."""

from random import Random
from statistics import NormalDist
from typing import Any

from rankings.engine.sports import Sport

HOME_EDGE = 0.2  # in spreads, as strengths are
FORFEIT_CHANCE = 0.004


def play(sport: Sport, edge: float, chance: Random, *, needs_winner: bool = False) -> dict[str, Any]:
    """The result fields of a game in which the home side is `edge` spreads better."""
    if sport.in_sets:
        return _match(edge, chance)
    if not needs_winner and chance.random() < FORFEIT_CHANCE:
        return {"forfeited_by": "away"}
    lead = edge * sport.typical_spread / 2
    scores = [_score(sport, sport.typical_score + side * lead, chance) for side in (1, -1)]
    more: dict[str, Any] = {}
    if scores[0] == scores[1] and sport.ties_are_common:
        more = {"shootout_winner": chance.choice(["home", "away"])} if needs_winner else {}
    elif scores[0] == scores[1]:
        scores[chance.random() > NormalDist().cdf(edge / 2)] += 3 if sport.unit == "points" else 1
        more = {"overtimes": 1}
    return {"home_score": scores[0], "away_score": scores[1], **more}


def _score(sport: Sport, expected: float, chance: Random) -> int:
    score = max(0.0, chance.gauss(expected, sport.typical_spread * 0.6))
    return 7 * int(score // 7) + 3 * (score % 7 > 4) if sport.key == "football" else round(score)


def _match(edge: float, chance: Random) -> dict[str, Any]:
    sets = [0, 0]
    while max(sets) < 3:
        sets[chance.random() > NormalDist().cdf(0.6 * edge)] += 1
    return {"home_score": sets[0], "away_score": sets[1]}
