"""Which stored game each row is about, and what the row makes of it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from operator import itemgetter
from typing import Any

from rankings.formats.records import GameRecord, with_sides_swapped
from rankings.models.game import DECIDED, Game, Status
from rankings.models.league import League
from rankings.scores.bulk import among
from rankings.scores.states import FACTS

Stored = dict[str, Any]  # a game's facts, id and version
Meeting = tuple[dt.date, int, int]


def meeting(date: dt.date, one: int, other: int) -> Meeting:
    return date, min(one, other), max(one, other)


def stored_meetings(league: League, dates: Iterable[dt.date]) -> dict[Meeting, list[Stored]]:
    games = Game.objects.filter(season__league=league.pk).order_by("number").values("id", "version", *FACTS)
    meetings = defaultdict(list)
    for game in among(games, "date", dates):
        meetings[meeting(game["date"], game["home_id"], game["away_id"])].append(game)
    return dict(meetings)


def is_result(record: GameRecord) -> bool:
    return record.score is not None or record.facts.get("status") == Status.FORFEIT


def pair_up(
    records: list[GameRecord], stored: list[Stored], ids: Mapping[str, int]
) -> Iterator[tuple[GameRecord, Stored | None, int]]:
    """Each of one meeting's rows with its stored game, if any, and its number. Raises ValueError if in doubt."""
    free = {game["number"]: game for game in stored}
    taken, waiting = set(free), []
    for record in records:
        if record.number is None:
            waiting.append(record)
        else:
            taken.add(record.number)
            yield record, free.pop(record.number, None), record.number
    while waiting and free:
        options = ((_closeness(record, game, ids), record, game) for record in waiting for game in free.values())
        closeness, record, match = max(options, key=itemgetter(0))
        if not closeness:
            break
        waiting.remove(record)
        yield record, free.pop(match["number"]), match["number"]
    if not waiting:
        return
    if all("time" in record.facts for record in waiting):
        # Another hour and another score make another game, not a correction.
        free = {number: game for number, game in free.items() if game["time"] is None}
    if len(free) > len(waiting):
        raise ValueError(
            f"these teams have {len(stored)} games that day. Add a game column to say which this corrects."
        )
    numbers = (number for number in count(1) if number not in taken)
    for record in waiting:
        game = free.pop(min(free)) if free else None
        yield record, game, game["number"] if game else next(numbers)


def _closeness(record: GameRecord, game: Stored, ids: Mapping[str, int]) -> int:
    """How strongly a row without a number points to this game: 0 if not at all."""
    facts = record.facts if ids[record.home] == game["home_id"] else with_sides_swapped(record.facts)
    scores = facts.get("home_score"), facts.get("away_score")
    same_score = is_result(record) and scores == (game["home_score"], game["away_score"])
    same_time = game["time"] is not None and facts.get("time") == game["time"]
    if same_score:
        return 5 if same_time else 4
    if same_time:
        return 3
    if game["status"] not in DECIDED:
        return 2
    return 0 if is_result(record) else 1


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
