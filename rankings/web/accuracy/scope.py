"""Which games an accuracy page is about, and whose forecasts it follows."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest

from rankings.engine.horizons import HORIZONS, Horizon
from rankings.engine.method import Prediction
from rankings.engine.weeks import WEEK, monday_of, mondays
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Membership
from rankings.publishing.backtest import NO_RECORD, Forecaster, Record, forecasters, replayed_seasons
from rankings.publishing.outside import source_links
from rankings.publishing.rows import plain_rows
from rankings.web.kit.links import Link, add_query, quick_url, tabs
from rankings.web.kit.selection import Selection, query_date, select

T = TypeVar("T")

PAGES = {
    "accuracy": "Overview",
    "accuracy_weeks": "By week",
    "accuracy_divisions": "By division",
    "accuracy_archive": "By season",
    "accuracy_outside": "Outside forecasters",
    "accuracy_ledger": "Published record",
}
KEPT_CHOICES = ("season", "division", "horizon", "method")


def choice(request: HttpRequest, name: str, options: Mapping[str, T]) -> T:
    """The option that a query parameter names, or the first."""
    key = request.GET.get(name) or next(iter(options))
    if key not in options:
        raise BadRequest(f"The {name} must be one of: {', '.join(options)}.")
    return options[key]


@dataclass(frozen=True)
class Scope:
    request: HttpRequest
    selection: Selection
    horizon: Horizon
    week: dt.date | None  # its Monday

    @classmethod
    def of(cls, request: HttpRequest, slug: str) -> "Scope":
        selection, date = select(request, slug), query_date(request, "week")
        week, season = date and monday_of(date), selection.season
        if not (week and season and season.start - WEEK < week <= season.end):
            week = None  # The reader picked another season and left the old week in the form.
        return cls(request, selection, choice(request, "horizon", HORIZONS), week)

    @property
    def league(self) -> League:
        return self.selection.league

    @property
    def season(self) -> Season:
        """Only for pages that have found games to show."""
        assert self.selection.season
        return self.selection.season

    def records(self, seasons: list[Season]) -> dict[int, Record]:
        """By season id, for the chosen horizon and division."""
        records, division = replayed_seasons(seasons, self.league.methods, self.horizon), self.selection.division
        if not division:
            return records
        members = Membership.objects.filter(season__in=list(records), division=division)
        ids = defaultdict(list)
        for season_id, team_id in plain_rows(members, "season", "team"):
            ids[season_id].append(team_id)
        return {pk: record[record.involves(ids[pk])] for pk, record in records.items()}

    @cached_property
    def season_record(self) -> Record:
        return self.records([self.season]).get(self.season.pk, NO_RECORD) if self.selection.season else NO_RECORD

    @cached_property
    def record(self) -> Record:
        whole = self.season_record
        return whole[mondays(whole.days) == self.week.toordinal()] if self.week and len(whole) else whole

    @cached_property
    def focus(self) -> Forecaster:
        """The method that the headline, the comparisons and the charts are about."""
        shown = {who.key: who for who in forecasters(self.league, self.league.methods)}
        if (key := self.selection.method_key or next(iter(shown))) not in shown:
            raise Http404("This league publishes no forecasts by that method.")
        return shown[key]

    @property
    def said(self) -> Prediction:
        return self.record.forecasts[self.focus]

    @property
    def method_tabs(self) -> list[Link]:
        labels = {who.key: who.label for who in self.record.forecasts if not who.is_baseline}
        return [replace(tab, url=f"{tab.url}#focus") for tab in tabs(self.request, "method", labels, self.focus.key)]

    def url(self, name: str, *args: str, **changes: object) -> str:
        """Another accuracy page or chart, with the choices that mean the same there."""
        kept = {key: self.request.GET.get(key) for key in KEPT_CHOICES} | changes
        return add_query(quick_url(name, self.league.slug, *args), **kept)

    def context(self, page: str, **more: Any) -> dict[str, Any]:
        labels = {key: horizon.label for key, horizon in HORIZONS.items()}
        sources = source_links(self.season) if self.selection.season else {}
        shown = [name for name in PAGES if name != "accuracy_outside" or sources or name == page]
        return self.selection.context(
            scope=self,
            pages=[Link(PAGES[name], self.url(name), name == page) for name in shown],
            sources=sorted(sources.items()),
            outside_url=self.url("accuracy_outside", week=self.week),
            horizons=tabs(self.request, "horizon", labels, self.horizon.key),
            archive_url=self.url("accuracy_archive"),
            **more,
        )
