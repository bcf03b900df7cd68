"""Rows that have the same date and teams: a game logged from both sides, a doubleheader, or a row typed twice."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rankings.formats.records import GameRecord, Reading, Skip

ONCE, BOTH = "once", "both"
# Far beyond any real day. A meeting's rows are compared in pairs, so there has to be a limit.
MOST_ROWS = 50
Meeting = tuple[dt.date, tuple[str, str]]


def group_meetings(
    reading: Reading[GameRecord], repeats: str = ""
) -> tuple[dict[Meeting, list[GameRecord]], list[str]]:
    """The distinct games of each meeting, in an order that does not depend on the file's, and the queries.

    Identical rows are queried unless `repeats` says to count them ONCE or as BOTH games of a doubleheader.
    """
    meetings = defaultdict(list)
    for record in reading.records:
        meetings[record.date, record.pair].append(record)
    queries: list[str] = []
    for key, records in meetings.items():
        if len(records) > MOST_ROWS:
            reading.problems.append(f"{records[0].where}: {len(records):,} rows have this date and these two teams.")
            meetings[key] = records[:1]
        elif len(records) > 1:
            games = _join_sides(sorted(records, key=_order), reading)
            meetings[key] = _without_repeats(sorted(games, key=_order), repeats, reading, queries)
    return dict(meetings), queries


def _order(record: GameRecord) -> tuple[object, ...]:
    """Elo follows this order, so the teams' names decide it only when nothing else can."""
    time = record.facts.get("time", dt.time.max)
    scores = [record.facts["home_score"], record.facts["away_score"]] if record.score else []
    if record.facts.get("neutral") or not record.host_known:
        scores.sort(reverse=True)
    return record.number or 0, time, not scores, scores, record.score or (), record.home, repr(record.facts)


def _join_sides(records: list[GameRecord], reading: Reading[GameRecord]) -> list[GameRecord]:
    one, other = ([r for r in records if r.logged_by and getattr(r, r.logged_by) == team] for team in records[0].pair)
    games = [record for record in records if not record.logged_by]
    for agree in (lambda a, b: a.score == b.score), (lambda a, b: None in (a.score, b.score)):
        for record in list(one):
            if twin := _first(candidate for candidate in other if agree(record, candidate)):
                one.remove(record)
                other.remove(twin)
                games.append(_joined(record, twin, reading))
    if one and other:
        reading.problems.append(f"{one[0].where}: the score differs from the opponent's on {_lower(other[0].where)}.")
    return games + one + other


def _first(records: Iterable[GameRecord]) -> GameRecord | None:
    return next(iter(records), None)


def _joined(record: GameRecord, twin: GameRecord, reading: Reading[GameRecord]) -> GameRecord:
    reading.skipped.append(Skip(twin.where, "The same game from the other side", f"See {_lower(record.where)}"))
    neutral = [bool(side.facts.get("neutral")) for side in (record, twin)]
    disputed = record.host_known and not all(neutral) and (any(neutral) or record.home != twin.home)
    facts = dict(record.facts)
    for name, value in twin.with_home(record.home).facts.items():
        if name not in facts or (value and facts[name] in (0, "", None)):
            facts[name] = value
    if disputed:
        facts["neutral"] = True
        reading.warnings.append(f"{record.where} and {_lower(twin.where)} disagree on the host: taken as neutral.")
    return replace(record, facts=facts)


def _without_repeats(
    records: list[GameRecord], repeats: str, reading: Reading[GameRecord], queries: list[str]
) -> list[GameRecord]:
    kept: list[GameRecord] = []
    for record in records:
        twin = _first(other for other in kept if _identical(record, other))
        rival = _first(other for other in kept if record.number and other.number == record.number)
        game = f"{record.home} and {record.away} on {record.date}"
        if result := _first(other for other in kept if _is_result_of(other, record)):
            reading.skipped.append(
                Skip(record.where, "The same game, without its score", f"See {_lower(result.where)}")
            )
        elif twin and repeats == ONCE:
            reading.skipped.append(Skip(record.where, "The same game again", f"See {_lower(twin.where)}"))
        elif rival:
            cause = f"the same game twice: {_lower(rival.where)} is also game {record.number} between {game}"
            reading.problems.append(f"{record.where}: {cause}. Number a doubleheader's games 1 and 2.")
        elif twin and repeats != BOTH:
            earlier, later = sorted((twin.where, record.where), key=lambda where: (len(where), where))
            queries.append(f"{later} repeats {_lower(earlier)} ({game}): the same game twice, or two games?")
        else:
            kept.append(record)
    return kept


def _is_result_of(result: GameRecord, fixture: GameRecord) -> bool:
    same_start = "time" in result.facts and result.facts["time"] == fixture.facts.get("time")
    return same_start and result.number == fixture.number and result.score is not None and fixture.score is None


def _identical(one: GameRecord, other: GameRecord) -> bool:
    times = {record.facts["time"] for record in (one, other) if "time" in record.facts}
    return one.number == other.number and one.score == other.score and len(times) < 2


def _lower(where: str) -> str:
    return where[0].lower() + where[1:]
