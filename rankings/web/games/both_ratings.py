"""Two teams' ratings through the season, as lines and as a table."""

import numpy as np

from rankings.charts.timeline import Line
from rankings.publishing.history import published_dates
from rankings.publishing.ranking import Ranking
from rankings.web.games.meeting import Meeting
from rankings.web.kit.columns import DateColumn, rating_number
from rankings.web.kit.tables import Table
from rankings.web.teams.course import rating_line, rating_tables, thinned

LISTED_DATES = 12


class RatingsTable(Table):
    caption = "Both teams’ ratings"

    date = DateColumn("Date")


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
