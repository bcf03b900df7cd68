"""What looks wrong in a file without being impossible."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from rankings.engine.sports import SPORTS
from rankings.formats.records import GameRecord

# So many overworked teams on one date point at the date, not at the teams.
TEAMS_ON_A_PLACEHOLDER = 10
NAMES_SHOWN = 8


def some_of(names: Collection[str]) -> str:
    more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
    return "; ".join(sorted(names)[:NAMES_SHOWN]) + more


def crowded_days(records: list[GameRecord], sport: str) -> Iterator[str]:
    played = Counter((record.date, team) for record in records for team in (record.home, record.away))
    overworked: dict[dt.date, list[str]] = defaultdict(list)
    for (date, team), games in played.items():
        if games > SPORTS[sport].most_games_a_day:
            overworked[date].append(team)
    rows = Counter(record.date for record in records)
    days: Counter[str] = Counter()
    for date, teams in sorted(overworked.items()):
        if len(teams) >= TEAMS_ON_A_PLACEHOLDER:
            yield f"{date} looks like a placeholder date: {rows[date]:,} games, {len(teams)} teams in several each."
        else:
            days.update(teams)
    if days:
        listing = some_of([f"{team} ({count} day{'s' * (count > 1)})" for team, count in days.items()])
        yield f"More games in a day than is usual in {sport}, which can mean two teams under one name: {listing}."
