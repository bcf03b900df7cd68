"""The public log of results that were changed after they were entered. It never says by whom."""

from django.core.paginator import Paginator
from django.db.models import QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from rankings.models.game import Game
from rankings.models.history import GameChange
from rankings.models.league import League
from rankings.models.season import Season
from rankings.web.kit.columns import DateColumn, TextColumn
from rankings.web.kit.numbers import day
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import select
from rankings.web.kit.tables import Table
from rankings.web.records.wording import last_state, names_in_changes, pairing, played_on, was_and_now

ROWS_PER_PAGE = 200  # an undone import can remove thousands of results


class CorrectionsTable(Table):
    game = TextColumn("Game", link="url", note="played", orderable=False)
    was = TextColumn("Was", orderable=False)
    now = TextColumn("Now", note=lambda row: f"Corrected {day(row['corrected'])}", orderable=False, css="key")
    corrected = DateColumn("Corrected", visible=False)
    played = TextColumn("Played", visible=False)


def corrections_in(season: Season) -> QuerySet[GameChange]:
    changes = GameChange.objects.filter(is_correction=True, changeset__league=season.league_id)
    dated = changes.alias(played=Cast(KT("before__date"), TextField()))
    return dated.filter(played__range=(season.start.isoformat(), season.end.isoformat()))


def _rows(league: League, changes: list[GameChange]) -> list[dict[str, object]]:
    names = names_in_changes(changes)
    existing = set(Game.objects.filter(pk__in=[change.game_id for change in changes]).values_list("pk", flat=True))
    return [
        {
            "game": pairing(last_state(change), names),
            "played": played_on(last_state(change)),
            "url": reverse("game", args=[league.slug, change.game_id]) if change.game_id in existing else "",
            "corrected": change.changeset.created_at.astimezone(league.zone).date(),
            **dict(zip(("was", "now"), was_and_now(change.before, change.after, names), strict=True)),
        }
        for change in changes
    ]


@require_safe
def corrections(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    changes = corrections_in(selection.season) if selection.season else GameChange.objects.none()
    pages = Paginator(changes.select_related("changeset").order_by("-pk"), ROWS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    table = CorrectionsTable(
        _rows(selection.league, list(page)), empty_text="No result of this season has been changed."
    )
    return render_page(request, "records/corrections.html", selection.context(table=table, page=page))
