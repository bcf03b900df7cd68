"""The public log of results that were changed after they were entered. It never says by whom."""

from django.core.paginator import Paginator
from django.db.models import Count, Max, Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rankings.models.game import Game
from rankings.models.history import GameChange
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


def _corrections_in(season: Season) -> QuerySet[GameChange]:
    changes = GameChange.objects.filter(is_correction=True, changeset__league=season.league_id)
    dated = changes.alias(played=Cast(KT("before__date"), TextField()))
    return dated.filter(played__range=(season.start.isoformat(), season.end.isoformat()))


def _with_mass_removals_folded(changes: QuerySet[GameChange]) -> tuple[QuerySet[GameChange], dict[int, int]]:
    """Also returns, by the one change that stands for each mass removal, how many results went."""
    removal = Q(after__isnull=True)
    saves = changes.filter(removal).values_list("changeset").annotate(last=Max("pk"), size=Count("pk"))
    large = list(saves.filter(size__gt=REMOVALS_LISTED))
    sizes = {last: size for _, last, size in large}
    return changes.exclude(removal & Q(changeset__in=[save for save, _, _ in large]) & ~Q(pk__in=sizes)), sizes


def _rows(league: League, changes: list[GameChange], sizes: dict[int, int]) -> list[dict[str, object]]:
    names, rows = names_in_changes(changes), []
    existing = set(Game.objects.filter(pk__in=[change.game_id for change in changes]).values_list("pk", flat=True))
    for change in changes:
        row: dict[str, object] = {"corrected": change.changeset.created_at.astimezone(league.zone).date()}
        if change.pk in sizes:
            row |= {"game": f"{sizes[change.pk]:,} games", "was": "Results", "now": "Removed together"}
        else:
            row["game"], row["played"] = teams_of(last_state(change), names), played_on(last_state(change))
            row["was"], row["now"] = was_and_now(change.before, change.after, names, league.sport_rules)
            row["url"] = quick_url("game", league.slug, change.game_id) if change.game_id in existing else ""
        rows.append(row)
    return rows


@require_safe
def corrections(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    changes = _corrections_in(selection.season) if selection.season else GameChange.objects.none()
    changes, sizes = _with_mass_removals_folded(changes)
    changes = changes.prefetch_related("changeset").order_by("-pk")
    page = Paginator(changes, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    shown = changes if request.GET.get("format") == "csv" else page
    table = CorrectionsTable(
        _rows(selection.league, list(shown), sizes), empty_text="No result of this season has been changed."
    )
    return render_page(request, "records/corrections.html", selection.context(table=table, page=page))
