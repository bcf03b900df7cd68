"""Every earlier meeting of two teams."""

import datetime as dt
from typing import Any, NamedTuple

from django.db.models import Q

from rankings.models.game import Game
from rankings.web.games.meeting import Meeting
from rankings.web.kit import words
from rankings.web.kit.columns import DateColumn, TextColumn
from rankings.web.kit.links import quick_url
from rankings.web.kit.tables import Table
from rankings.web.teams.schedule import Record, TeamGame, record_of

LISTED_MEETINGS = 12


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


def series(meeting: Meeting) -> Series:
    """Every season's results between the two, before this game or through the chosen date."""
    league, game = meeting.selection.league, meeting.game
    games = Game.objects.of_team(meeting.home.id).of_team(meeting.away.id).results()
    if game:
        games = games.filter(Q(date__lt=game.date) | Q(date=game.date, number__lt=game.number))
    else:
        games = games.filter(date__lte=min(meeting.selection.date or dt.date.max, meeting.season.end))
    entries = [
        TeamGame(each, meeting.sport, meeting.home, meeting.away, quick_url("game", league.slug, each.pk))
        for each in games.in_order()
    ]
    record, rows = record_of(entries), map(_series_row, entries[::-1][:LISTED_MEETINGS])
    table = SeriesTable(rows, empty_text="There is no earlier meeting on record.")
    return Series(_summary(meeting, record, len(entries)) if entries else "", table)


def _series_row(entry: TeamGame) -> dict[str, Any]:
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
