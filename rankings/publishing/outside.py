"""Outside rankings and forecasts, matched to the league's teams and games as they are now."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from rankings.engine.arrays import Floats, Frame, Ints, positions, take
from rankings.engine.method import Prediction
from rankings.engine.pairing import find_games
from rankings.engine.weeks import WEEK
from rankings.models.game import Game
from rankings.models.outside import OutsideForecasts, OutsideRanking
from rankings.models.season import Season
from rankings.models.snapshot import unpack
from rankings.models.team import name_key
from rankings.publishing.backtest import Record

UNKNOWN_TEAM = 0  # no team has this id
PRESEASON = dt.timedelta(days=60)  # how long before a season its first polls come out

Aliases = dict[str, int]


class Outsider(NamedTuple):
    source: str
    url: str
    said: Prediction  # for each of a record's games
    unknown_names: list[str]


def team_ids(names: Sequence[str], aliases: Aliases) -> Ints:
    return np.array([aliases.get(name_key(name), UNKNOWN_TEAM) for name in names], np.int64)


def unknown_names(names: Sequence[str], aliases: Aliases) -> list[str]:
    return [name for name in names if name_key(name) not in aliases]


def rankings_of(season: Season, through: dt.date) -> QuerySet[OutsideRanking]:
    """Oldest first. A poll from before the season belongs to it, unless it is the last season's final one."""
    earlier = Season.objects.filter(league_id=season.league_id, end__lt=season.start).last()
    first = max(season.start - PRESEASON, earlier.end + WEEK if earlier else dt.date.min)
    uploads = OutsideRanking.objects.filter(league_id=season.league_id, date__range=(min(first, season.start), through))
    return uploads.order_by("date", "source")


def _forecasts_of(season: Season) -> QuerySet[OutsideForecasts]:
    uploads = OutsideForecasts.objects.filter(league_id=season.league_id, first__lte=season.end, last__gte=season.start)
    return uploads.order_by("pk")


def source_links(season: Season) -> dict[str, str]:
    """The address of each source that has an upload for this season."""
    files = _forecasts_of(season).values_list("sources", "url")
    links = {source: url for sources, url in files for source in sources}
    return links | dict(rankings_of(season, season.end).values_list("source", "url"))


def ranked_ids(upload: OutsideRanking, aliases: Aliases) -> dict[str, int]:
    """Each name's team, best first. Two names for one team are a mistake, so the second is left unmatched."""
    names = sorted(upload.ranks, key=upload.ranks.get)
    ids = team_ids(names, aliases)
    is_first = np.isin(np.arange(len(ids)), np.unique(ids, return_index=True)[1])
    return dict(zip(names, np.where(is_first, ids, UNKNOWN_TEAM).tolist(), strict=True))


def unranked_names(upload: OutsideRanking, aliases: Aliases) -> list[str]:
    return [name for name, id in ranked_ids(upload, aliases).items() if id == UNKNOWN_TEAM]


def ranks_for(upload: OutsideRanking, ids: Ints, aliases: Aliases) -> Floats:
    """Each team's rank in an outside ranking, unknown if it is not there."""
    ranked = ranked_ids(upload, aliases)
    places = positions(ids, np.array(list(ranked.values()), np.int64))
    return take(np.array([upload.ranks[name] for name in ranked], float), places)


def outsiders(season: Season, record: Record) -> list[Outsider]:
    """What each outside source said of a record's games."""
    uploads, rankings = list(_forecasts_of(season)), list(rankings_of(season, season.end))
    aliases = season.league.team_ids_by_name()
    return [*_forecasters(uploads, record, aliases), *_rankers(rankings, record, aliases)]


def _forecasters(uploads: list[OutsideForecasts], record: Record, aliases: Aliases) -> list[Outsider]:
    """A later upload overrides an earlier one, game by game."""
    found: dict[str, Outsider] = {}
    for upload in uploads:
        for source, rows, strangers in _by_source(upload, aliases, record.days[0], record.days[-1]):
            earlier = found.get(source) or Outsider(source, "", _nothing(record), [])
            places = find_games(rows, record.games)
            rows, places = {name: values[places >= 0] for name, values in rows.items()}, places[places >= 0]
            side = np.where(rows["home"] == record.games["home"][places], 1, -1)
            margin, edge = side * rows["margin"], side * (rows["probability"] - 0.5)
            lean = np.where(np.nan_to_num(margin) == 0, np.nan_to_num(edge), margin)
            for part, values in zip(earlier.said, (margin, 0.5 + edge, lean), strict=True):
                part[places] = values
            found[source] = Outsider(source, upload.url, earlier.said, sorted({*earlier.unknown_names, *strangers}))
    return sorted(found.values(), key=lambda outsider: outsider.source.casefold())


def _by_source(
    upload: OutsideForecasts, aliases: Aliases, first: int, last: int
) -> Iterator[tuple[str, Frame, list[str]]]:
    """Each source's rows between two days, with team ids, and the names in them that mean no team."""
    stored, ids = unpack(upload.column_names, upload.column_values), team_ids(upload.names, aliases)
    in_range = (first <= stored["day"]) & (stored["day"] <= last)
    for place, source in enumerate(upload.sources):
        if len(which := np.flatnonzero(in_range & (stored["source"] == place))):
            rows = {name: values[which] for name, values in stored.items()}
            home, away = rows["home"].astype(int), rows["away"].astype(int)
            named = np.concatenate((home, away))
            strangers = [upload.names[each] for each in np.unique(named[ids[named] == UNKNOWN_TEAM])]
            yield source, rows | {"home": 1.0 * ids[home], "away": 1.0 * ids[away]}, strangers


def _rankers(uploads: list[OutsideRanking], record: Record, aliases: Aliases) -> list[Outsider]:
    """A ranking picks the higher of two teams that it ranks, for the seven days after its date."""
    found: dict[str, Outsider] = {}
    for upload in uploads:
        earlier = found.get(upload.source) or Outsider("", "", _nothing(record), [])
        which = np.isin(record.days - upload.date.toordinal(), range(1, WEEK.days + 1))
        sides = np.concatenate((record.ids("home")[which], record.ids("away")[which]))
        home, away = np.split(ranks_for(upload, sides, aliases), 2)
        earlier.said.lean[which] = away - home
        strangers = sorted({*earlier.unknown_names, *unranked_names(upload, aliases)})
        found[upload.source] = Outsider(f"{upload.source} (ranking)", upload.url, earlier.said, strangers)
    return list(found.values())


def _nothing(record: Record) -> Prediction:
    return Prediction(*np.full((3, len(record)), np.nan))


def unmatched_rows(upload: OutsideForecasts) -> list[str]:
    """A line for each row whose teams are known but that fits no game of the league, played or not."""
    games = Game.objects.filter(season__league=upload.league, date__range=(upload.first, upload.last)).in_order()
    facts = [(date.toordinal(), home, away) for date, home, away in games.values_list("date", "home", "away")]
    frame = dict(zip(("day", "home", "away"), np.array(facts, float).reshape(-1, 3).T, strict=True))
    aliases, lines = upload.league.team_ids_by_name(), []
    name_of = dict(zip(team_ids(upload.names, aliases).tolist(), upload.names, strict=True))
    for source, rows, _ in _by_source(upload, aliases, upload.first.toordinal(), upload.last.toordinal()):
        lost = (find_games(rows, frame) < 0) & (rows["home"] != UNKNOWN_TEAM) & (rows["away"] != UNKNOWN_TEAM)
        lines += [
            (line, f"Line {line}: {name_of[away]} at {name_of[home]} on {dt.date.fromordinal(day)} ({source})")
            for line, day, home, away in zip(
                *(rows[name][lost].astype(int).tolist() for name in ("line", "day", "home", "away")), strict=True
            )
        ]
    return [text for _, text in sorted(lines)]
