"""Which stored game each row is about, and what the row makes of it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import count
from typing import Any

from rankings.formats.records import GameRecord, with_sides_swapped
from rankings.models.game import DECIDED, Game, Status
from rankings.models.league import League
from rankings.scores.states import FACTS

Stored = dict[str, Any]  # a game's facts, id and version
Meeting = tuple[dt.date, int, int]


def meeting(date: dt.date, one: int, other: int) -> Meeting:
    return date, min(one, other), max(one, other)


def stored_meetings(league: League, years: Collection[int]) -> dict[Meeting, list[Stored]]:
    meetings = defaultdict(list)
    if league.pk:
        games = Game.objects.filter(season__league=league, season__year__in=years).order_by("number")
        for game in games.values("id", "version", *FACTS):
            meetings[meeting(game["date"], game["home_id"], game["away_id"])].append(game)
    return dict(meetings)


def is_result(record: GameRecord) -> bool:
    return record.score is not None or record.facts.get("status") == Status.FORFEIT


def pair_up(
    records: list[GameRecord], stored: list[Stored], home_id: Callable[[GameRecord], int]
) -> Iterator[tuple[GameRecord, Stored | None, int]]:
    """Each of one meeting's rows with its stored game, if any, and its number. Raises ValueError if in doubt."""

    def same_score(record: GameRecord, game: Stored) -> bool:
        facts = record.facts if home_id(record) == game["home_id"] else with_sides_swapped(record.facts)
        return is_result(record) and all(facts.get(name) == game[name] for name in ("home_score", "away_score"))

    def same_time(record: GameRecord, game: Stored) -> bool:
        return game["time"] is not None and record.facts.get("time") == game["time"]

    signs: list[Callable[[GameRecord, Stored], bool]] = [
        lambda record, game: same_score(record, game) and same_time(record, game),
        same_score,
        same_time,
        lambda record, game: game["status"] not in DECIDED,
        lambda record, game: not is_result(record),
    ]
    free = {game["number"]: game for game in stored}
    taken = {*free, *(record.number for record in records)}
    yield from [(r, free.pop(r.number, None), r.number) for r in records if r.number is not None]
    waiting = [record for record in records if record.number is None]
    for sign in signs if free else ():
        for record in list(waiting):
            if game := next((game for game in free.values() if sign(record, game)), None):
                waiting.remove(record)
                yield record, free.pop(game["number"]), game["number"]
    if all("time" in record.facts for record in waiting):
        # Another hour and another score make another game, not a correction.
        free = {number: game for number, game in free.items() if game["time"] is None}
    if waiting and len(free) > len(waiting):
        raise ValueError(
            f"these teams have {len(stored)} games that day. Add a game column to say which this corrects."
        )
    numbers = (number for number in count(1) if number not in taken)
    for record in waiting:
        game = free.pop(min(free)) if free else None
        yield record, game, game["number"] if game else next(numbers)


def updated(stored: Stored, record: GameRecord, home: int, away: int) -> Stored:
    """The stored game with what the row states. What the file has no column for stays."""
    facts, game = record.facts, dict(stored)
    if home != stored["home_id"]:
        if record.host_known and not (stored["neutral"] and facts.get("neutral", True)):
            game = with_sides_swapped(stored) | {"home_id": home, "away_id": away}
        else:
            facts = with_sides_swapped(facts)  # Nobody was at home, so the order of the names means nothing.
    game |= facts
    if "status" not in facts and record.score is not None and not game["forfeited_by"]:
        game["status"] = Status.FINAL
    if "forfeited_by" not in facts and game["status"] != Status.FORFEIT:
        game["forfeited_by"] = ""
    level = game["status"] == Status.FINAL and game["home_score"] == game["away_score"]
    if "shootout_winner" not in facts and not level:
        game["shootout_winner"] = ""
    return game
