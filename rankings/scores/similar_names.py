"""Teams of a season that may be one team under two spellings."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import combinations

from rankings.formats.likeness import look_alikes, plain
from rankings.publishing.game_lines import Lines, games_by_team, of_team


def similar_names(games: Lines, names: Mapping[int, str], unrated: Collection[int]) -> list[tuple[int, int]]:
    """Pairs of teams that may be one, the one with more games first."""
    played = games_by_team(games)
    ordered = [sorted(pair, key=lambda id: (-played[id], id)) for pair in _alike(names, unrated, played)]
    return sorted(
        (keep, drop)
        for keep, drop in ordered
        if (keep not in unrated or drop not in unrated) and not _are_apart(of_team(games, keep), of_team(games, drop))
    )


def _alike(names: Mapping[int, str], unrated: Collection[int], played: Counter[int]) -> set[frozenset[int]]:
    ids = {name: id for id, name in names.items()}
    rated = {id: name for id, name in names.items() if id not in unrated}
    schedules = sorted(played[id] for id in rated) or [0]
    usual = schedules[len(schedules) // 2]
    # A misspelling takes only a few of its team's games, so full schedules need no comparing letter by letter.
    sparse = [name for id, name in names.items() if id in unrated or played[id] <= usual / 2]
    spellings = defaultdict(list)
    for id, name in names.items():
        spellings[plain(name)].append(id)
    misspelt = {frozenset((ids[one], ids[other])) for one, other in look_alikes(sparse, rated.values())}
    return misspelt | {frozenset(pair) for same in spellings.values() for pair in combinations(same, 2)}


def _are_apart(games: Lines, others: Lines) -> bool:
    """Whether two teams met each other, or were in different places on one day."""
    if not set(games.id.tolist()).isdisjoint(others.id.tolist()):
        return True
    sides: dict[dt.date, set[int]] = defaultdict(set)
    for date, *teams in games[["date", "home_id", "away_id"]].tolist():
        sides[date].update(teams)
    theirs = others[["date", "home_id", "away_id"]].tolist()
    return any(date in sides and sides[date].isdisjoint(teams) for date, *teams in theirs)
