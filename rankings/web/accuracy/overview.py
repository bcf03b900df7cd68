"""Every method side by side on the same games, and whether the differences are more than luck."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from rankings.engine.accuracy import FEWEST_FOR_INTERVAL, MARGIN_ERROR, WINNERS, missing
from rankings.publishing.backtest import HOME_TEAM, Forecaster
from rankings.web.accuracy.figures import figures
from rankings.web.accuracy.scope import Scope
from rankings.web.accuracy.scorecard import Row, Scorecard, estimates, gaps, score
from rankings.web.kit.responses import render_page

NOTES = {
    "aasm_hca": "Adjusted margin",
    "aasm": "Without home advantage",
    "asm": "Average margin",
    "aps": "Points scored",
    "apa": "Points allowed",
    "home": "No pick at a neutral site",
    "wins_elo": "Ignores margins",
}


def overview(request: HttpRequest, league: str) -> HttpResponse:
    scope = Scope.of(request, league)
    found = _findings(scope) if len(scope.record) else {}
    return render_page(request, "accuracy/overview.html", scope.context("accuracy", **found))


def _findings(scope: Scope) -> dict[str, Any]:
    record, focus = scope.record, scope.focus
    focus_scores = score(scope.said, record.actual)
    side_by_side, against_focus = [], []
    for who, said in record.forecasts.items():
        scores = focus_scores if who == focus else score(said, record.actual)
        side_by_side.append(estimates(scores, missing=missing(said), is_focus=who == focus, **_naming(who)))
        if who != focus:
            against_focus.append(gaps(scores, focus_scores, **_naming(who)))
    return {
        "games": len(record),
        "ties": int((record.actual == 0).sum()),
        "too_few": len(record) < FEWEST_FOR_INTERVAL,
        "winners": WINNERS.of(scope.said, record.actual),
        "error": MARGIN_ERROR.of(scope.said, record.actual),
        "home_winners": WINNERS.of(record.forecasts[HOME_TEAM], record.actual),
        "methods": Scorecard(side_by_side, name="methods", caption="Every method on the same games"),
        "gaps": Scorecard(against_focus, name="differences", caption=f"Each method against {focus.label}"),
        "figures": figures(scope),
    }


def _naming(who: Forecaster) -> Row:
    section = "Baselines to beat" if who.is_baseline else "Only pick a winner" if who.picks_only else ""
    return {"label": who.label, "note": NOTES.get(who.key), "section": section}
