"""What looks wrong among a season's games without being impossible."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, groupby
from operator import attrgetter
from typing import Any

from django.db.models import CharField
from django.db.models.functions import Cast

from rankings.engine.sports import Sport
from rankings.formats.likeness import look_alikes, plain
from rankings.models.game import RESULT_FIELDS, Status
from rankings.models.season import Season

Line = Any  # a game's fields as a named tuple, several times quicker to read than a model
FIELDS = ("id", "version", "date", "number", "home_id", "away_id", "neutral", "stage", "overtimes", *RESULT_FIELDS)

FINAL, PLAYED = Status.FINAL.value, {Status.FINAL.value, Status.SCHEDULED.value}
NEIGHBOURING = dt.timedelta(days=1)
TOURNAMENT_DAYS = 3  # the most days with two games that tournaments explain in a season


def season_lines(season: Season) -> list[Line]:
    return list(season.games.order_by("date", "number", "pk").values_list(*FIELDS, named=True))


def duplicates(games: Sequence[Line], sport: Sport) -> Iterator[tuple[Line, Line]]:
    """Pairs of results that may be one game entered twice."""
    latest: dict[tuple[int, ...], Line] = {}
    for game in games:
        if game.status == FINAL:
            teams, scores = (game.home_id, game.away_id), (game.home_score, game.away_score)
            key = (*sorted(teams), *sorted(scores))
            earlier, latest[key] = latest.get(key), game
            if earlier and game.date - earlier.date <= NEIGHBOURING and not _is_series(earlier, game, sport):
                yield earlier, game


def _is_series(first: Line, second: Line, sport: Sport) -> bool:
    """A series stays at one ground. Sets allow so few scores that only the same day is worth a look."""
    if not sport.played_in_series:
        return False
    if first.home_id == second.home_id or (sport.in_sets and first.date != second.date):
        return True
    return first.home_score != second.away_score  # each side won one


def crowded_days(games: Sequence[Line], sport: Sport, among: Collection[int]) -> dict[int, list[list[Line]]]:
    """For each team that plays more than once on a day when its sport does not, those days' games."""
    crowded = defaultdict(list)
    for _, that_day in groupby(games if sport.twice_a_day_is_rare else (), attrgetter("date")):
        played = [game for game in that_day if game.status in PLAYED]
        appearances = Counter([game.home_id for game in played] + [game.away_id for game in played])
        for team, count in appearances.items():
            if count > 1 and team in among:
                crowded[team].append([game for game in played if team in (game.home_id, game.away_id)])
    return crowded


def shared_names(season: Season, sport: Sport) -> dict[int, int]:
    """The rated teams that played twice on so many days that each must be two schools, with the count of days."""
    if not sport.twice_a_day_is_rare:
        return {}
    games = season.games.filter(status=FINAL).values_list(Cast("date", CharField()), "home", "away")  # no parsing
    appearances = Counter((date, team) for date, home, away in games for team in (home, away))
    days = Counter(team for (_, team), count in appearances.items() if count > 1)
    often = [team for team, count in days.items() if count > TOURNAMENT_DAYS]
    return {
        team: days[team]
        for team in season.memberships.filter(rated=True, team__in=often).values_list("team", flat=True)
    }


def similar_names(games: Sequence[Line], names: Mapping[int, str], unrated: Collection[int]) -> list[tuple[int, int]]:
    """Pairs of teams that may be one, the one with more games first."""
    played = defaultdict(list)
    for game in games:
        played[game.home_id].append(game)
        played[game.away_id].append(game)
    ids = {name: id for id, name in names.items()}
    usual = sorted(len(played[id]) for id in names if id not in unrated) or [0]
    # A misspelling takes only a few of its team's games, so full schedules need no comparing letter by letter.
    sparse = [name for id, name in names.items() if id in unrated or len(played[id]) <= usual[len(usual) // 2] / 2]
    rated = [name for id, name in names.items() if id not in unrated]
    pairs = {frozenset((ids[one], ids[other])) for one, other in look_alikes(sparse, rated)}
    spellings = defaultdict(list)
    for id, name in names.items():
        spellings[plain(name)].append(id)
    pairs |= {frozenset(pair) for same in spellings.values() for pair in combinations(same, 2)}
    ordered = [sorted(pair, key=lambda id: (-len(played[id]), id)) for pair in pairs]
    return sorted(
        (keep, drop)
        for keep, drop in ordered
        if (keep not in unrated or drop not in unrated) and not _are_apart(played[keep], played[drop])
    )


def _are_apart(games: list[Line], others: list[Line]) -> bool:
    """Whether two teams met each other, or were in different places on one day."""
    if not {game.id for game in games}.isdisjoint(game.id for game in others):
        return True
    sides: dict[dt.date, set[int]] = defaultdict(set)
    for game in games:
        sides[game.date] |= {game.home_id, game.away_id}
    return any(game.date in sides and sides[game.date].isdisjoint((game.home_id, game.away_id)) for game in others)
