"""Outside forecasters against one of our methods, each on the games that it forecast."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from django.http import HttpRequest, HttpResponse

from rankings.engine.accuracy import subset
from rankings.engine.horizons import DAY
from rankings.publishing.outside import Outsider, outsiders
from rankings.web.accuracy.scope import Scope
from rankings.web.accuracy.scorecard import Row, Scorecard, count_of_games, estimates, gaps, score
from rankings.web.kit.responses import render_page


def outside(request: HttpRequest, league: str) -> HttpResponse:
    # Outside forecasts are made on the eve of a game, so against older ratings they would have an unfair start.
    scope = replace(Scope.of(request, league), horizon=DAY)
    others = outsiders(scope.season, scope.season_record) if len(scope.record) else []
    rows = [row for other in others for row in _head_to_head(scope, other)]
    context = scope.context(
        "accuracy_outside",
        table=rows and Scorecard(rows, name="outside", caption="Outside forecasters", orderable=False),
        strangers=[other for other in others if other.unknown_names],
    )
    return render_page(request, "accuracy/outside.html", context)


def _head_to_head(scope: Scope, other: Outsider) -> Iterator[Row]:
    whole, label = scope.season_record, scope.focus.label
    shared = ~np.isnan(other.said.lean) & np.isin(whole.ids("id"), scope.record.ids("id"))
    if shared.any():
        actual, section = whole.actual[shared], f"{other.source}: {count_of_games(int(shared.sum()))}"
        theirs, ours = (score(subset(said, shared), actual) for said in (other.said, whole.forecasts[scope.focus]))
        yield estimates(theirs, label=other.source, url=other.url, section=section)
        yield estimates(ours, label=label, section=section)
        yield gaps(ours, theirs, label=f"How {label} compares", section=section, is_focus=True)
