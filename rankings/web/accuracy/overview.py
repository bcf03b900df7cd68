"""Every method side by side on the same games, and whether the differences are more than luck."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse

from rankings.engine.accuracy import FEWEST_FOR_INTERVAL, MARGIN_ERROR, WINNERS, subset
from rankings.engine.horizons import DAY
from rankings.publishing.backtest import HOME_TEAM, Forecaster
from rankings.publishing.outside import Outsider, outsiders
from rankings.web.accuracy.figures import figures
from rankings.web.accuracy.scope import Scope
from rankings.web.accuracy.scorecard import Row, Scorecard, gaps, scores, scores_with_misses
from rankings.web.kit.links import tabs
from rankings.web.kit.responses import render_page

NOTES = {
    "aasm_hca": "Adjusted margin",
    "aasm": "Without home advantage",
    "asm": "Average margin",
    "aps": "Points scored",
    "apa": "Points allowed",
    "wins_elo": "Ignores margins",
}


def overview(request: HttpRequest, league: str) -> HttpResponse:
    scope = Scope.of(request, league)
    found = _findings(scope) if len(scope.record) else {}
    context = scope.context("accuracy", season_url=scope.url("accuracy"), **found)
    return render_page(request, "accuracy/overview.html", context)


def _findings(scope: Scope) -> dict[str, Any]:
    record, focus = scope.record, scope.focus
    side_by_side = [
        scores_with_misses(said, record.actual, is_focus=who == focus, **_naming(who))
        for who, said in record.forecasts.items()
    ]
    against_focus = [
        gaps(said, scope.said, record.actual, **_naming(who)) for who, said in record.forecasts.items() if who != focus
    ]
    labels = {who.key: who.label for who in record.forecasts if not who.is_baseline}
    # Outside forecasts are made on the eve of a game, so against older ratings they would have an unfair start.
    others = outsiders(scope.season, scope.season_record) if scope.horizon is DAY else []
    return {
        "games": len(record),
        "too_few": len(record) < FEWEST_FOR_INTERVAL,
        "winners": WINNERS.of(scope.said, record.actual),
        "error": MARGIN_ERROR.of(scope.said, record.actual),
        "home_winners": WINNERS.of(record.forecasts[HOME_TEAM], record.actual),
        "method_tabs": tabs(scope.request, "method", labels, focus.key),
        "methods": Scorecard(side_by_side, name="methods", caption="Every method on the same games"),
        "gaps": Scorecard(against_focus, name="differences", caption=f"Each method against {focus.label}"),
        "outside": _outside_table(scope, others),
        "strangers": [other for other in others if other.unknown_names],
        "figures": figures(scope),
    }


def _naming(who: Forecaster) -> Row:
    section = "Baselines to beat" if who.is_baseline else "Only pick a winner" if who.picks_only else ""
    return {"label": who.label, "note": NOTES.get(who.key), "section": section}


def _outside_table(scope: Scope, others: list[Outsider]) -> Scorecard | None:
    rows = [row for other in others for row in _head_to_head(scope, other)]
    return Scorecard(rows, name="outside", caption="Outside forecasters", orderable=False) if rows else None


def _head_to_head(scope: Scope, other: Outsider) -> Iterator[Row]:
    """Sources cover different games, so each is met on its own."""
    whole = scope.season_record
    shared = ~np.isnan(other.said.lean) & np.isin(whole.games["id"], scope.record.games["id"])
    if count := int(shared.sum()):
        theirs, ours = subset(other.said, shared), subset(whole.forecasts[scope.focus], shared)
        actual, section = whole.actual[shared], f"{other.source}: {count:,} game{'s' * (count > 1)}"
        yield scores(theirs, actual, label=other.source, url=other.url, section=section)
        yield scores(ours, actual, label=scope.focus.label, section=section)
        yield gaps(ours, theirs, actual, label=f"{scope.focus.label} is", section=section, is_focus=True)
