"""Reading a season's published days."""

import datetime as dt
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np
from django.db.models import BinaryField, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Substr

from rankings.engine.arrays import Frame
from rankings.engine.table import Table
from rankings.models.season import Season
from rankings.models.snapshot import NUMBER, Snapshot, as_columns, unpack_figures
from rankings.publishing.rows import plain_rows

Chooser = Callable[[int, list[dt.date]], Iterable[dt.date]]


def published_dates(snapshots: QuerySet[Snapshot]) -> list[dt.date]:
    """Of one season: its eve, then each day with games."""
    return list(snapshots.order_by("date").values_list("date", flat=True))


def day_in_force(days: Sequence[dt.date], date: dt.date) -> dt.date:
    """Of the published dates, the one whose table stands on this evening. Before them all, the first."""
    return days[max(bisect_right(days, date) - 1, 0)]


def snapshots_in_force(season_ids: Collection[int], choose: Chooser) -> dict[int, list[Snapshot]]:
    """By season id, the one in force on each evening chosen, all from one edition and in two queries.

    `choose` is given a season's id and its published dates. Seasons that are not rated are left out.
    """
    published: dict[int, dict[dt.date, int]] = defaultdict(dict)
    rows = Snapshot.objects.filter(season__in=list(season_ids)).order_by("season_id", "date")
    for season_id, day, pk in plain_rows(rows, "season", "date", "pk"):
        published[season_id][day] = pk
    wanted = {}
    for season_id, pks in published.items():
        days = list(pks)
        wanted[season_id] = [pks[day_in_force(days, date)] for date in choose(season_id, days)]
    every_pk = set().union(*wanted.values())
    found = {snapshot.pk: snapshot for snapshot in Snapshot.objects.filter(pk__in=every_pk)}
    if len(found) < len(every_pk):  # a new edition replaced one of those days between the two queries
        return snapshots_in_force(season_ids, choose)
    return {season_id: [found[pk] for pk in pks] for season_id, pks in wanted.items()}


def snapshots_as_of(dates: Mapping[int, Sequence[dt.date]]) -> dict[int, list[Snapshot]]:
    """For these evenings of each season."""
    return snapshots_in_force(dates, lambda season_id, days: dates[season_id])


def table_as_of(season: Season, date: dt.date) -> Table | None:
    """The whole table in force on that evening. None until the season is rated."""
    found = snapshots_as_of({season.pk: [date]})
    return found[season.pk][0].table() if found else None


def latest_tables(seasons: Sequence[Season]) -> dict[int, Table]:
    """By season id."""
    newest = Snapshot.objects.filter(season=OuterRef("pk")).order_by("-date").values("pk")[:1]
    ids = Season.objects.filter(pk__in=[season.pk for season in seasons]).values(newest=Subquery(newest))
    return {snapshot.season_id: snapshot.table() for snapshot in Snapshot.objects.filter(pk__in=ids)}


def slim_tables(snapshots: QuerySet[Snapshot], keys: Iterable[str]) -> list[Table]:
    """One league's tables in date order with only these team columns (and `group`), cut out by the database."""
    names = next(iter(snapshots.values_list("team_names", flat=True)[:1]), "id").split()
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


def rated_games(snapshots: QuerySet[Snapshot], *keys: str) -> Frame:
    """The counted games of one season's days in the order of play, with their forecasts. Empty if there are none."""
    return next(iter(rated_games_by_season(snapshots, *keys).values()), {})


def rated_games_by_season(snapshots: QuerySet[Snapshot], *keys: str) -> dict[int, Frame]:
    """With these columns, or with all."""
    rows = snapshots.exclude(game_names="").order_by("season_id", "date")
    found = {}
    for season_id, group in groupby(plain_rows(rows, "season", "game_names", "game_values"), itemgetter(0)):
        _, names, days = zip(*group, strict=True)
        stored = names[0].split()
        wanted = np.array([stored.index(key) for key in keys or stored])
        columns = np.concatenate([as_columns(day, len(stored)).take(wanted, 0) for day in days], axis=1)
        found[season_id] = dict(zip(keys or stored, columns, strict=True))
    return found
