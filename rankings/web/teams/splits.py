"""A season cut up: by site, by kind of game, and its best and worst results."""

import math
from collections.abc import Callable
from statistics import fmean
from typing import Any, NamedTuple

from rankings.engine.sports import Sport
from rankings.models.game import Stage
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import NumberColumn, RecordColumn, TextColumn
from rankings.web.kit.tables import Table
from rankings.web.teams.course import own
from rankings.web.teams.profile import Profile
from rankings.web.teams.schedule import TeamGame, record_of

CLOSE_SPREADS = 0.4  # of the sport's typical spread: 5 in basketball, 7 in football, one goal, two runs, one set
NOTABLE_RESULTS = 3


class SplitsTable(Table):
    caption = "Splits"

    split = TextColumn("Games", note="note")
    record = RecordColumn("Record")
    margin = NumberColumn("Margin", signed=True, title="Average margin, forfeits left out")
    surprise = NumberColumn("Vs forecast", signed=True, title="By how much the margin beat the forecast, on average")

    class Meta:
        orderable = False


class Notable(NamedTuple):
    entry: TeamGame
    rank: int | None


def close_margin(sport: Sport) -> int:
    return max(round(CLOSE_SPREADS * sport.typical_spread), 1)


def splits_table(profile: Profile) -> SplitsTable:
    sport = profile.team.league.sport_rules
    close = close_margin(sport)
    tests: dict[str, Callable[[TeamGame], bool]] = {
        "Home": lambda entry: entry.site == "home",
        "Away": lambda entry: entry.site == "away",
        "Neutral site": lambda entry: entry.site == "neutral",
        "Conference": _in_conference,
        "Non-conference": lambda entry: bool(entry.team.conference) and not _in_conference(entry) and _regular(entry),
        "Postseason": lambda entry: not _regular(entry),
        "Close games": lambda entry: entry.margin is not None and (abs(entry.margin) <= close or bool(entry.ending)),
    }
    unit = sport.unit.removesuffix("s") if close == 1 else sport.unit
    notes = {"Close games": f"Within {close} {unit}{'' if sport.in_sets else ', or tied after regulation'}"}
    results = [entry for entry in profile.forecast_entries if entry.in_record]
    groups = {name: list(filter(test, results)) for name, test in tests.items()}
    return SplitsTable(_row(name, entries) | {"note": notes.get(name)} for name, entries in groups.items() if entries)


def notable_results(profile: Profile, ranking: Ranking) -> dict[str, list[Notable]]:
    """Wins over the highest-rated opponents and losses to the lowest-rated, by their ratings now."""
    values = ranking.values(profile.column.key)
    rated = ((own(ranking.table, values, entry.opponent.id), entry) for entry in profile.entries if entry.counted)
    rising = sorted(((value, e) for value, e in rated if not math.isnan(value)), key=lambda r: (r[0], r[1].margin or 0))
    games = [Notable(entry, profile.ranks.get(entry.opponent.id)) for _, entry in rising]
    return {
        "Best wins": [game for game in reversed(games) if game.entry.letter == "W"][:NOTABLE_RESULTS],
        "Worst losses": [game for game in games if game.entry.letter == "L"][:NOTABLE_RESULTS],
    }


def _regular(entry: TeamGame) -> bool:
    return entry.game.stage == Stage.REGULAR


def _in_conference(entry: TeamGame) -> bool:
    """The games that the conference's standings count."""
    same = bool(entry.team.conference) and entry.team.conference == entry.opponent.conference
    return same and _regular(entry) and entry.game.in_standings


def _row(name: str, entries: list[TeamGame]) -> dict[str, Any]:
    margins = [(entry.margin, entry.expected_margin) for entry in entries if entry.margin is not None]
    surprises = [margin - expected for margin, expected in margins if expected is not None]
    return {
        "split": name,
        "record": record_of(entries),
        "margin": fmean(margin for margin, _ in margins) if margins else None,
        "surprise": fmean(surprises) if surprises else None,
    }
