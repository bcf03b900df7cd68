"""What looks wrong among a season's games without being impossible."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from rankings.engine.arrays import Flags
from rankings.engine.sports import Sport
from rankings.models.game import Status
from rankings.models.season import Season
from rankings.publishing.game_lines import Lines, read_lines

NEIGHBOURING = np.timedelta64(1, "D")
TOURNAMENT_DAYS = 3  # the most days with two games that tournaments explain in a season


def finals(games: Lines) -> Lines:
    return games.compress(games.status == Status.FINAL.value)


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
    games = games.compress((games.status == Status.FINAL.value) | (games.status == Status.SCHEDULED.value))
    return {team: days for team, days in _twice_in_a_day(games).items() if team in among}


def shared_names(season: Season, sport: Sport) -> dict[int, int]:
    """The rated teams that played twice on so many days that each must be two schools, with the count of days."""
    if not sport.twice_a_day_is_rare:
        return {}
    games = read_lines(season.games.filter(status=Status.FINAL), "date", "home_id", "away_id")
    often = {team: len(days) for team, days in _twice_in_a_day(games).items() if len(days) > TOURNAMENT_DAYS}
    rated = season.memberships.filter(rated=True, team__in=often).values_list("team", flat=True) if often else []
    return {team: often[team] for team in rated}


def _twice_in_a_day(games: Lines) -> dict[int, list[list[int]]]:
    teams = np.column_stack([games.home_id, games.away_id]).ravel()
    ids, days = games.id.repeat(2), games.date.astype(np.int64).repeat(2)
    team_day = days * (teams.max(initial=0) + 1) + teams
    _, which, counts = np.unique(team_day, return_inverse=True, return_counts=True)
    crowded: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for team, day, game in np.column_stack([teams, days, ids])[counts[which] > 1].tolist():
        crowded[team][day].append(game)
    return {team: list(by_day.values()) for team, by_day in crowded.items()}
