"""One measure for every method, week by week, division by division and season by season."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from rankings.engine.accuracy import MEASURES, Measure, missing, subset
from rankings.engine.arrays import Flags
from rankings.publishing.backtest import NO_RECORD, Record
from rankings.web.accuracy.scope import Scope, choice
from rankings.web.accuracy.scorecard import MeasureColumn, Row
from rankings.web.kit.columns import NamedColumn, NumberColumn, TextColumn
from rankings.web.kit.links import tabs
from rankings.web.kit.numbers import day
from rankings.web.kit.responses import render_page
from rankings.web.kit.tables import Table


class Part(NamedTuple):
    label: str
    url: str
    record: Record
    which: Flags | slice = slice(None)


def by_week(request: HttpRequest, league: str) -> HttpResponse:
    scope = Scope.of(request, league)
    record = scope.season_record
    parts = [
        Part(day(monday), scope.url("accuracy", season=scope.season.year, week=monday), record, which)
        for monday, which in reversed(record.weeks())
    ]
    return _page(scope, "accuracy_weeks", "Week of", "season division", parts)


def by_division(request: HttpRequest, league: str) -> HttpResponse:
    scope = Scope.of(request, league)
    record = scope.season_record
    teams = scope.selection.listings.values()
    parts = [
        Part(name, scope.url("accuracy", division=name), record, which)
        for name in scope.selection.divisions
        if len(record) and (which := record.involves([team.id for team in teams if team.division == name])).any()
    ]
    return _page(scope, "accuracy_divisions", "Division", "season division", parts)


def by_season(request: HttpRequest, league: str) -> HttpResponse:
    scope = Scope.of(request, league)
    records = scope.records(scope.selection.seasons)
    parts = [
        Part(season.label, scope.url("accuracy", season=season.year), record)
        for season in scope.selection.seasons
        if len(record := records.get(season.pk, NO_RECORD))
    ]
    if len(parts) > 1:
        parts.append(Part("All seasons", "", Record.joined([part.record for part in parts])))
    return _page(scope, "accuracy_archive", "Season", "division" if scope.selection.divisions[1:] else "", parts)


def _page(scope: Scope, page: str, heading: str, fields: str, parts: list[Part]) -> HttpResponse:
    measure = choice(scope.request, "measure", MEASURES)
    context = scope.context(
        page,
        by=heading.removesuffix(" of").lower(),
        fields=fields,
        measure=measure,
        measures=tabs(scope.request, "measure", {key: each.label for key, each in MEASURES.items()}, measure.key),
        table=_table(heading, measure, parts) if parts else None,
    )
    return render_page(scope.request, "accuracy/breakdown.html", context)


def _table(heading: str, measure: Measure, parts: list[Part]) -> Table:
    columns: list[NamedColumn] = [
        ("label", TextColumn(heading, link="url", sort="place", css="nowrap")),
        ("games", NumberColumn("Games", digits=0)),
    ]
    columns += [
        (who.key, MeasureColumn(measure, who.label, note=f"{who.key}_missing"))
        for who in parts[0].record.forecasts
        if measure.needs == "lean" or not who.picks_only
    ]
    return Table(_rows(measure, parts), name=measure.key, caption=measure.label, extra_columns=columns)


def _rows(measure: Measure, parts: list[Part]) -> Iterable[Row]:
    for place, (label, url, record, which) in enumerate(parts):
        actual = record.actual[which]
        row: Row = {"label": label, "url": url, "place": place, "games": len(actual)}
        for who, everything in record.forecasts.items():
            said = subset(everything, which)
            misses = missing(said)
            row |= {who.key: measure.of(said, actual), f"{who.key}_missing": misses and f"{misses:,} missing"}
        yield row
