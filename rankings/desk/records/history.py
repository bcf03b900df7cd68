"""Who changed which game, when and how, and taking a change back."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html

from rankings.desk.access import may_delete_games, require, scorekeeper_required
from rankings.desk.importing.upload import imports_open_to
from rankings.models.game import Game
from rankings.models.history import GameChange, Source
from rankings.models.league import League
from rankings.scores.revert import revert
from rankings.scores.states import state_of
from rankings.scores.write import Author, RefusedError
from rankings.web.kit.columns import TextColumn
from rankings.web.kit.ids import LARGEST_ID, as_id
from rankings.web.kit.links import quick_url
from rankings.web.kit.numbers import day
from rankings.web.kit.tables import Table
from rankings.web.records.wording import last_state, names_in_changes, played_on, teams_of, was_and_now

ROWS_PER_PAGE = 50
# An import is undone whole on its own page, with its teams and seasons, and a merge cannot be undone.
NOT_REVERTED_HERE = (Source.IMPORT, Source.FEED, Source.MERGE)


class ChangesTable(Table):
    game = TextColumn("Game", link="url", note="played", orderable=False)
    change = TextColumn("Change", note="was", orderable=False)
    who = TextColumn("Who and when", note="when", orderable=False)
    undo = TextColumn("Take back", orderable=False)


@scorekeeper_required
def league_history(request: HttpRequest, league: League) -> HttpResponse:
    return _history(request, league, GameChange.objects.all())


@scorekeeper_required
def game_history(request: HttpRequest, league: League, game: int) -> HttpResponse:
    changes = GameChange.objects.filter(changeset__league=league, game=game)
    stored = Game.objects.filter(season__league=league, pk=game).first()
    # Django allows for a number too large for the database in a key, but not in a foreign key.
    if not stored and (game > LARGEST_ID or not changes.exists()):
        raise Http404("This league has no such game.")
    return _history(request, league, changes, game_id=game, game=stored)


@scorekeeper_required
def saved_together(request: HttpRequest, league: League, changeset: int) -> HttpResponse:
    saved = get_object_or_404(league.changesets, pk=changeset)
    context = {
        "changeset": saved,
        "revertible": saved.source not in NOT_REVERTED_HERE,
        "its_import": imports_open_to(request.user, league).filter(changeset=saved).only("league").first(),
    }
    return _history(request, league, saved.changes.all(), **context)


def _history(request: HttpRequest, league: League, changes: QuerySet[GameChange], **context: Any) -> HttpResponse:
    changes = changes.filter(changeset__league=league).order_by("-pk")
    if request.method == "POST":
        chosen = request.POST.get("change", "")
        if chosen == "all" and "changeset" in context:
            require(context["revertible"])
        else:
            changes = changes.filter(pk=as_id(chosen))
        _revert(request, league, list(changes))
        return redirect(request.path)
    page = Paginator(changes.select_related("changeset"), ROWS_PER_PAGE).get_page(request.GET.get("page"))
    table = ChangesTable(_rows(league, list(page)), empty_text="No game has been entered yet.")
    return render(request, "desk/records/history.html", {"league": league, "table": table, "page": page, **context})


def _revert(request: HttpRequest, league: League, changes: list[GameChange]) -> None:
    if not changes:
        raise Http404("There is no such change here.")
    require(all(change.before for change in changes) or may_delete_games(request.user, league))
    try:
        saved = revert(league, changes, Author(Source.REVERT, request.user))
    except RefusedError as error:
        messages.error(request, f"Nothing was reverted. {error.problems[0].message}")
    else:
        messages.success(request, "Reverted. The ratings will follow." if saved else "That was already reverted.")


def _rows(league: League, changes: list[GameChange]) -> list[dict[str, Any]]:
    names = names_in_changes(changes)
    games = Game.objects.in_bulk([change.game_id for change in changes])
    together = GameChange.objects.filter(changeset__in={change.changeset_id for change in changes})
    sizes = dict(together.values_list("changeset").annotate(Count("pk")))
    rows, offered = [], set()
    for change in changes:
        state, game = last_state(change), games.get(change.game_id)
        was, now = was_and_now(change.before, change.after, names, league.sport_rules)
        # Only the change that made a game what it is now can be taken back. The one before it then can.
        revertible = now and change.after == (game and state_of(game)) and change.game_id not in offered
        if revertible:
            offered.add(change.game_id)
        rows.append(
            {
                "game": teams_of(state, names),
                "played": played_on(state),
                "url": quick_url("desk_game_history", league.slug, change.game_id),
                "change": f"Added: {now}" if change.before is None else now or change.changeset.note,
                "was": was and f"Was: {was}",
                "undo": _button(change, teams_of(state, names)) if revertible else "",
                **_who_and_when(league, change, sizes[change.changeset_id]),
            }
        )
    return rows


def _button(change: GameChange, game: str) -> str:
    label = "Remove" if change.before is None else "Restore" if change.after is None else "Revert"
    html = '<button class="secondary small" name="change" value="{0}" aria-label="{1}: {2}">{1}</button>'
    return format_html(html, change.pk, label, game)


def _who_and_when(league: League, change: GameChange, size: int) -> dict[str, str]:
    saved = change.changeset
    time = saved.created_at.astimezone(league.zone)
    when = " · ".join(filter(None, [f"{day(time.date())}, {time:%H:%M}", saved.note]))
    if size > 1:
        url = quick_url("desk_saved_together", league.slug, saved.pk)
        when = format_html('{} · <a href="{}">{} games</a>', when, url, f"{size:,}")
    return {"who": " · ".join(filter(None, [saved.username, saved.get_source_display()])), "when": when}
