"""The archive: a season's Sundays, each with its leaders and a link to its table."""

from typing import Any

from django.http import HttpRequest

from rankings.engine.method import Method
from rankings.engine.weeks import sundays_covering
from rankings.publishing.history import day_in_force, published_dates, slim_tables
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import DateColumn, NumberColumn, TextColumn
from rankings.web.kit.links import with_query
from rankings.web.kit.selection import Selection
from rankings.web.kit.tables import Table
from rankings.web.ratings.frame import ratings_page
from rankings.web.ratings.leaders import leaders

PODIUM = ("first", "second", "third")


class ArchiveTable(Table):
    caption = "Weekly rankings"

    date = DateColumn("Sunday", year=True, link="url", note="note")
    first = TextColumn("First", note="group", css="key")
    second = TextColumn("Second")
    third = TextColumn("Third", css="desktop-only")
    games = NumberColumn("Games", digits=0, title="Counted games in the season by then", css="desktop-only")


@ratings_page("ratings/archive.html")
def archive(request: HttpRequest, selection: Selection, ranking: Ranking, method: Method) -> dict[str, Any]:
    table = ArchiveTable(
        [_row(request, week, method) for week in _weeks(ranking, method)],
        order_by="-date",
        empty_text="The first weekly table appears on the Sunday after the season’s first game.",
    )
    return {"table": table}


def _weeks(ranking: Ranking, method: Method) -> list[Ranking]:
    season, today = ranking.season, ranking.league.today()
    dates = published_dates(season.snapshots.all())
    if len(dates) < 2:  # only the eve of the season
        return []
    sundays = [sunday for sunday in sundays_covering(dates[1], dates[-1]) if sunday <= today]
    in_force = {sunday: day_in_force(dates, sunday) for sunday in sundays}
    found = slim_tables(season.snapshots.filter(date__in=in_force.values()), [method.columns[0].key])
    tables = {table.date: table for table in found}
    return [
        Ranking(season, sunday, tables[date], tables[date], ranking.listings)
        for sunday, date in in_force.items()
        if date in tables  # A new edition may have dropped a day since the dates were read.
    ]


def _row(request: HttpRequest, week: Ranking, method: Method) -> dict[str, Any]:
    top = leaders(week, method, len(PODIUM))
    table_url = week.league.get_absolute_url()
    return {
        "date": week.date,
        "url": with_query(request, table_url, season=week.season.year, date=week.date, method=method.key, sort=None),
        "note": "Provisional" if week.provisional else "",
        "group": top.group,
        "games": int(week.table.figures["games"]),
        **{key: leader.team.name for key, leader in zip(PODIUM, top.teams, strict=False)},
    }
