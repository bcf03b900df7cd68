"""What two teams' past says: their ratings through the season, their common opponents, and their series."""

import datetime as dt
from collections import defaultdict
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Q
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from rankings.charts.timeline import Line
from rankings.models.game import Game
from rankings.publishing.history import published_dates
from rankings.publishing.ranking import Ranking
from rankings.web.games.meeting import Meeting
from rankings.web.kit import words
from rankings.web.kit.columns import DateColumn, NumberColumn, TeamColumn, TextColumn, rating_number
from rankings.web.kit.links import quick_url
from rankings.web.kit.tables import Table
from rankings.web.teams.course import rating_line, rating_tables, thinned
from rankings.web.teams.game_tables import result_link
from rankings.web.teams.schedule import Entry, Record, record_of

LISTED_DATES = 12
LISTED_MEETINGS = 12


class RatingsTable(Table):
    caption = "Both teams’ ratings"

    date = DateColumn("Date")


class CommonOpponentsTable(Table):
    opponent = TeamColumn("Opponent", link="url")


class SeriesTable(Table):
    caption = "Earlier meetings"

    date = DateColumn("Date", "game.date", year=True, link="url")
    winner = TextColumn("Winner", note="note")
    score = TextColumn("Score", css="num", note="ending")

    class Meta:
        orderable = False


class Series(NamedTuple):
    summary: str
    table: SeriesTable


class ResultsColumn(TextColumn):
    """One team's games against an opponent."""

    def show(self, value: list[Entry]) -> SafeString:
        games = ((result_link(entry), entry.site.capitalize()) for entry in value)
        return format_html_join("", '<span class="met">{} <small>{}</small></span>', games)

    def export(self, value: Any) -> list[Any]:
        return ["; ".join(f"{entry.result} ({entry.site})" for entry in value)]


def rating_lines(meeting: Meeting, ranking: Ranking, most: int | None = None) -> list[Line]:
    snapshots, key = ranking.snapshots, meeting.column.key
    if most:
        snapshots = snapshots.filter(date__in=thinned(published_dates(snapshots), most))
    tables = rating_tables(snapshots, key)
    return [rating_line(team.name, tables, key, team.id) for team in (meeting.away, meeting.home)]


def ratings_table(meeting: Meeting, ranking: Ranking) -> RatingsTable:
    away, home = rating_lines(meeting, ranking, LISTED_DATES)
    rows = zip(away.dates, np.asarray(away.values), np.asarray(home.values), strict=True)
    return RatingsTable(
        (dict(zip(("date", "away", "home"), row, strict=True)) for row in rows),
        extra_columns=[
            (side, rating_number(line.label, side, meeting.column)) for side, line in (("away", away), ("home", home))
        ],
        orderable=False,
    )


def common_opponents(meeting: Meeting) -> dict[str, Any]:
    away, home = (_by_opponent(contender.results) for contender in meeting.contenders)
    rows = [_common_row(away[team_id], home[team_id]) for team_id in away.keys() & home.keys()]
    title = f"How much better {meeting.home.name}’s average margin was than {meeting.away.name}’s"
    table = CommonOpponentsTable(
        rows,
        extra_columns=[
            ("away", ResultsColumn(meeting.away.name, orderable=False)),
            ("home", ResultsColumn(meeting.home.name, orderable=False)),
            ("edge", NumberColumn("Difference", signed=True, title=title, css="desktop-only")),
        ],
        order_by="opponent",
        empty_text="These two have no opponent in common so far this season.",
    )
    records = {side: record_of(entry for row in rows for entry in row[side]) for side in ("away", "home")}
    return {"table": table, **records}


def series(meeting: Meeting) -> Series:
    """Every season's results between the two, before this game or through the chosen date."""
    league, game = meeting.selection.league, meeting.game
    games = Game.objects.of_team(meeting.home.id).of_team(meeting.away.id).results()
    if game:
        games = games.filter(Q(date__lt=game.date) | Q(date=game.date, number__lt=game.number))
    else:
        games = games.filter(date__lte=min(meeting.selection.date or dt.date.max, meeting.season.end))
    entries = [
        Entry(each, meeting.sport, meeting.home, meeting.away, quick_url("game", league.slug, each.pk))
        for each in games.in_order()
    ]
    record, rows = record_of(entries), map(_series_row, entries[::-1][:LISTED_MEETINGS])
    table = SeriesTable(rows, empty_text="There is no earlier meeting on record.")
    return Series(_summary(meeting, record, len(entries)) if entries else "", table)


def _by_opponent(results: list[Entry]) -> dict[int, list[Entry]]:
    met = defaultdict(list)
    for entry in results:
        met[entry.opponent.id].append(entry)
    return met


def _common_row(away: list[Entry], home: list[Entry]) -> dict[str, Any]:
    theirs, ours = ([entry.margin for entry in side if entry.margin is not None] for side in (away, home))
    edge = fmean(ours) - fmean(theirs) if ours and theirs else None
    return {"opponent": home[0].opponent.name, "url": home[0].opponent_url, "away": away, "home": home, "edge": edge}


def _series_row(entry: Entry) -> dict[str, Any]:
    host = entry.team if entry.side == "home" else entry.opponent
    return {
        "game": entry.game,
        "url": entry.url,
        "winner": {"W": entry.team.name, "L": entry.opponent.name, "T": "Tie"}[entry.letter],
        "note": " · ".join(([] if entry.game.neutral else [f"at {host.name}"]) + words.occasion(entry.game)),
        "score": words.winner_first(entry.scores),
        "ending": entry.ending,
    }


def _summary(meeting: Meeting, record: Record, games: int) -> str:
    wins, losses, ties = record
    leader = meeting.home if wins > losses else meeting.away
    lead = "The series is tied at" if wins == losses else f"{leader.name} leads the series"
    listed = f" The last {LISTED_MEETINGS} meetings are listed." if games > LISTED_MEETINGS else ""
    return f"{lead} {Record(max(wins, losses), min(wins, losses), ties)}.{listed}"
