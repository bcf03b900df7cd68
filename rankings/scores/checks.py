"""What looks wrong among a season's games without being impossible."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import combinations

import numpy as np

from rankings.engine.arrays import Flags
from rankings.engine.sports import Sport
from rankings.formats.likeness import look_alikes, plain
from rankings.models.game import Status
from rankings.models.season import Season
from rankings.scores.lines import Lines, of_team, read_lines

NEIGHBOURING = np.timedelta64(1, "D")
TOURNAMENT_DAYS = 3  # the most days with two games that tournaments explain in a season


def finals(games: Lines) -> Lines:
    return games[games.status == Status.FINAL.value]


def overdue(games: Lines, today: dt.date) -> Lines:
    return games[(games.status == Status.SCHEDULED.value) & (games.date < np.datetime64(today))]


def duplicates(games: Lines, sport: Sport) -> tuple[Lines, Lines]:
    """The first and the second of each pair of results that may be one game entered twice."""
    games = finals(games)
    teams, scores = np.sort([games.home_id, games.away_id], 0), np.sort([games.home_score, games.away_score], 0)
    results = np.vstack([teams, scores])
    order = np.lexsort(results)  # stable, so equal results stay in order of date
    repeats = np.flatnonzero(~np.diff(results[:, order]).any(axis=0))
    repeats = repeats[np.argsort(order[repeats + 1])]
    first, second = games[order[repeats]], games[order[repeats + 1]]
    likely = (second.date - first.date <= NEIGHBOURING) & ~(sport.played_in_series & _is_series(first, second, sport))
    return first[likely], second[likely]


def _is_series(first: Lines, second: Lines, sport: Sport) -> Flags:
    """A series stays at one ground. Sets allow so few scores that only the same day is worth a look."""
    each_won_one = first.home_score != second.away_score
    return (first.home_id == second.home_id) | (sport.in_sets & (first.date != second.date)) | each_won_one


def crowded_days(games: Lines, sport: Sport, among: Collection[int]) -> dict[int, list[list[int]]]:
    """For each team that plays more than once on a day when its sport does not, the ids of each such day's games."""
    if not sport.twice_a_day_is_rare:
        return {}
    games = games[np.isin(games.status, [Status.FINAL.value, Status.SCHEDULED.value])]
    return {team: days for team, days in _twice_in_a_day(games).items() if team in among}


def shared_names(season: Season, sport: Sport) -> dict[int, int]:
    """The rated teams that played twice on so many days that each must be two schools, with the count of days."""
    if not sport.twice_a_day_is_rare:
        return {}
    games = read_lines(season.games.filter(status=Status.FINAL), ("home_id", "away_id"))
    often = {team: len(days) for team, days in _twice_in_a_day(games).items() if len(days) > TOURNAMENT_DAYS}
    rated = season.memberships.filter(rated=True, team__in=often)
    return {team: often[team] for team in rated.values_list("team", flat=True)}


def _twice_in_a_day(games: Lines) -> dict[int, list[list[int]]]:
    teams = np.column_stack([games.home_id, games.away_id]).ravel()
    ids, days = games.id.repeat(2), games.date.astype(np.int64).repeat(2)
    team_day = days * (teams.max(initial=0) + 1) + teams
    _, which, counts = np.unique(team_day, return_inverse=True, return_counts=True)
    crowded: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for team, day, game in np.column_stack([teams, days, ids])[counts[which] > 1].tolist():
        crowded[team][day].append(game)
    return {team: list(by_day.values()) for team, by_day in crowded.items()}


def games_by_team(games: Lines) -> Counter[int]:
    return Counter(games.home_id.tolist() + games.away_id.tolist())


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
