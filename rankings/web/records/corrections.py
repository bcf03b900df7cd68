"""The public log of results that were changed after they were entered. It never says by whom."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rankings.models.game import Game
from rankings.models.history import GameChange, Source
from rankings.models.league import League
from rankings.models.season import Season
from rankings.web.kit.columns import DateColumn, TextColumn
from rankings.web.kit.links import quick_url
from rankings.web.kit.numbers import day
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import select
from rankings.web.kit.tables import Table
from rankings.web.records.wording import last_state, names_in_changes, played_on, teams_of, was_and_now

ROWS_PER_PAGE = 200
# More results than this removed in one save, as by undoing an import, get one line and do not bury the others.
REMOVALS_LISTED = 20


class CorrectionsTable(Table):
    game = TextColumn("Game", link="url", note="played", orderable=False)
    was = TextColumn("Was", orderable=False)
    now = TextColumn("Now", note=lambda row: f"Corrected {day(row['corrected'])}", orderable=False, css="key")
    corrected = DateColumn("Corrected", visible=False)
    played = TextColumn("Played", visible=False)


def _corrections_in(season: Season, seasons: list[Season]) -> QuerySet[GameChange]:
    """A season may have shrunk since a result was removed, so it takes the dates up to halfway to its neighbours."""
    place = seasons.index(season)  # they run from the newest
    changes = GameChange.objects.filter(is_correction=True, changeset__league=season.league_id)
    dated = changes.annotate(played=Cast(KT("before__date"), TextField()))
    if season != seasons[-1]:
        dated = dated.filter(played__gt=_halfway(seasons[place + 1], season))
    return dated.filter(played__lte=_halfway(season, seasons[place - 1])) if place else dated


def _halfway(earlier: Season, later: Season) -> str:
    return (earlier.end + (later.start - earlier.end) // 2).isoformat()


def _with_mass_removals_folded(changes: QuerySet[GameChange]) -> tuple[list[int], dict[int, list[str]]]:
    """The ids to list, newest first; and, by the one that stands for each mass removal, the dates of its games."""
    ids: list[int] = []
    removals: dict[int, dict[int, str]] = defaultdict(dict)
    rows: Any = changes.annotate(gone=Q(after__isnull=True))
    for pk, save, is_removal, played in rows.values_list("pk", "changeset", "gone", "played"):
        if is_removal:
            removals[save][pk] = played
        else:
            ids.append(pk)
    folded = {max(removed): list(removed.values()) for removed in removals.values() if len(removed) > REMOVALS_LISTED}
    ids += [pk for removed in removals.values() if len(removed) <= REMOVALS_LISTED for pk in removed]
    return sorted([*ids, *folded], reverse=True), folded


def _rows(league: League, ids: Sequence[int], folded: dict[int, list[str]]) -> list[dict[str, object]]:
    changes = list(GameChange.objects.filter(pk__in=ids).select_related("changeset").order_by("-pk"))
    names, rows = names_in_changes(changes), []
    existing = set(Game.objects.filter(pk__in=[change.game_id for change in changes]).values_list("pk", flat=True))
    for change in changes:
        row: dict[str, object] = {"corrected": change.changeset.created_at.astimezone(league.zone).date()}
        if dates := folded.get(change.pk):
            row |= {"game": f"{len(dates):,} games", "was": "Results", "now": "Removed together"}
            row["played"] = " to ".join(day(dt.date.fromisoformat(date)) for date in sorted({min(dates), max(dates)}))
        else:
            row["game"], row["played"] = teams_of(last_state(change), names), played_on(last_state(change))
            row["was"], row["now"] = was_and_now(change.before, change.after, names, league.sport_rules)
            row["url"] = quick_url("game", league.slug, change.game_id) if change.game_id in existing else ""
        if change.after is None and change.changeset.source == Source.MERGE:
            row["now"] = "Removed as a second copy. The first still counts"
        rows.append(row)
    return rows


@require_safe
def corrections(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    season = selection.season
    ids, folded = _with_mass_removals_folded(_corrections_in(season, selection.seasons)) if season else ([], {})
    page = Paginator(ids, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    rows = _rows(selection.league, ids if request.GET.get("format") == "csv" else page, folded)
    table = CorrectionsTable(rows, empty_text="No result of this season has been changed.")
    return render_page(request, "records/corrections.html", selection.context(table=table, page=page))
