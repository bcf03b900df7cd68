"""The published record: forecasts as they stood when each game started, apart from replayed history."""

from dataclasses import replace
from typing import Any

import numpy as np
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from rankings.engine.accuracy import MARGIN_ERROR, WINNERS, subset
from rankings.engine.horizons import DAY
from rankings.engine.method import Prediction
from rankings.engine.weeks import WEEK, monday_of
from rankings.models.ledger import LedgerEntry
from rankings.publishing.backtest import Record
from rankings.publishing.ledger import frozen_entries, published_forecasts
from rankings.web.accuracy.entries import entries_table
from rankings.web.accuracy.scope import Scope
from rankings.web.accuracy.scorecard import Row, Scorecard, count_of_games, estimates, score
from rankings.web.kit.numbers import day
from rankings.web.kit.responses import render_page


def ledger(request: HttpRequest, league: str) -> HttpResponse:
    scope = replace(Scope.of(request, league), horizon=DAY)
    waiting = scope.league.ledger.filter(frozen_at__gt=timezone.now()).count()
    found = _findings(scope) if scope.selection.season else {}
    return render_page(request, "accuracy/ledger.html", scope.context("accuracy_ledger", waiting=waiting, **found))


def _findings(scope: Scope) -> dict[str, Any]:
    season, division = scope.season, scope.selection.division
    entries = frozen_entries(scope.league).filter(date__range=(season.start, season.end))
    if division:
        teams = season.memberships.filter(division=division).values("team")
        entries = entries.filter(Q(home__in=teams) | Q(away__in=teams))
    dates = entries.order_by().values_list("date", flat=True).distinct()
    weeks = sorted(set(map(monday_of, dates)), reverse=True)
    if not weeks:
        return {}
    week = scope.week or weeks[0]
    shown: list[LedgerEntry] = list(entries.filter(date__gte=week, date__lt=week + WEEK))
    found = {"weeks": weeks, "week": week, "entries": entries_table(season, shown, scope.season_record)}
    return found | (_scores(scope) if len(scope.season_record) else {})


def _scores(scope: Scope) -> dict[str, Any]:
    said = published_forecasts(scope.season, scope.season_record)
    kept = ~np.isnan(said.margin)
    if not kept.any():
        return {}
    record, said = scope.season_record[kept], subset(said, kept)
    rows = [estimates(score(said, record.actual), label="As published", is_focus=True)]
    rows += [
        estimates(score(replay, record.actual), label=who.label, section="The same games, replayed")
        for who, replay in record.forecasts.items()
        if who.key == "power" or who.is_baseline
    ]
    return {
        "games": len(record),
        "without": int((~kept).sum()),
        "winners": WINNERS.of(said, record.actual),
        "error": MARGIN_ERROR.of(said, record.actual),
        "scorecard": Scorecard(rows, name="published", caption="The published forecasts", orderable=False),
        "by_week": Scorecard(
            _weeks(scope, record, said), name="weeks", heading="Week of", caption="By week", orderable=False
        ),
    }


def _weeks(scope: Scope, record: Record, said: Prediction) -> list[Row]:
    return [
        estimates(
            score(subset(said, which), record.actual[which]),
            label=day(monday),
            note=count_of_games(which.stop - which.start),
            url=scope.url("accuracy_ledger", season=scope.season.year, week=monday) + "#games",
        )
        for monday, which in reversed(record.weeks())
    ]
