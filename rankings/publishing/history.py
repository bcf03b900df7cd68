"""Reading a season's published days."""

import datetime as dt
from bisect import bisect_right
from collections.abc import Iterable, Sequence

import numpy as np
from django.db.models import BinaryField, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Substr

from rankings.engine.arrays import Frame
from rankings.engine.table import Table
from rankings.models.season import Season
from rankings.models.snapshot import NUMBER, Snapshot, as_columns, unpack_figures


def published_dates(season: Season) -> list[dt.date]:
    """The eve of the season, then each day with games."""
    return list(season.snapshots.order_by("date").values_list("date", flat=True))


def day_in_force(days: Sequence[dt.date], date: dt.date) -> dt.date:
    """Of the published dates, the one whose table stands on this evening. Before them all, the first."""
    return days[max(bisect_right(days, date) - 1, 0)]


def tables_as_of(season: Season, dates: Sequence[dt.date]) -> list[Table]:
    """The whole table in force on the evening of each date, all from one edition. Empty until the season is rated."""
    days = published_dates(season)
    if not days:
        return []
    wanted = [day_in_force(days, date) for date in dates]
    found = {snapshot.date: snapshot.table() for snapshot in season.snapshots.filter(date__in=wanted)}
    if len(found) < len(set(wanted)):  # a new edition dropped one of those days between the two queries
        return tables_as_of(season, dates)
    return [found[day] for day in wanted]


def latest_tables(seasons: Sequence[Season]) -> dict[int, Table]:
    """By season id."""
    newest = Snapshot.objects.filter(season=OuterRef("pk")).order_by("-date").values("pk")[:1]
    ids = Season.objects.filter(pk__in=[season.pk for season in seasons]).values(newest=Subquery(newest))
    return {snapshot.season_id: snapshot.table() for snapshot in Snapshot.objects.filter(pk__in=ids)}


def slim_tables(snapshots: QuerySet[Snapshot], keys: Iterable[str]) -> list[Table]:
    """One league's tables in date order with only these team columns (and `group`), cut out by the database."""
    names = (snapshots.values_list("team_names", flat=True).first() or "id").split()
    keys = [key for key in dict.fromkeys(("id", "group", *keys)) if key in names]
    width = F("team_count") * NUMBER.itemsize
    cuts = [Substr("team_values", width * names.index(key) + 1, width, output_field=BinaryField()) for key in keys]
    tables = []
    for date, figure_names, figure_values, *cut in snapshots.order_by("date", "pk").values_list(
        "date", "figure_names", "figure_values", *cuts
    ):
        teams: Frame = {key: np.frombuffer(values or b"", NUMBER) for key, values in zip(keys, cut, strict=True)}
        figures = unpack_figures(figure_names, figure_values)
        tables.append(Table(date.toordinal(), teams.pop("id").astype(np.int64), teams, figures))
    return tables


def rated_games(snapshots: QuerySet[Snapshot]) -> Frame:
    """The counted games of these days in the order of play, each with its forecasts. Empty if there are none."""
    rows = list(snapshots.exclude(game_names="").order_by("date").values_list("game_names", "game_values"))
    keys = rows[0][0].split() if rows else []
    days = [as_columns(values, len(keys)) for _, values in rows]
    return dict(zip(keys, np.hstack(days), strict=True)) if days else {}
