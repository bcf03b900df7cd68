"""Who changed which game, when and how, and taking a change back."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rankings.desk.access import imports_open_to, may_delete_games, require, scorekeeper_required
from rankings.desk.records.changes_table import changes_table, saves_table
from rankings.models.game import Game
from rankings.models.history import GameChange, Source
from rankings.models.imports import Import
from rankings.models.league import League
from rankings.scores.revert import revert
from rankings.scores.write import Author, RefusedError
from rankings.web.kit.ids import LARGEST_ID, as_id

ROWS_PER_PAGE = 50
# An import is undone whole on its own page, with its teams and seasons, and a merge cannot be undone.
NOT_REVERTED_HERE = (Source.IMPORT, Source.FEED, Source.MERGE)


@scorekeeper_required
def league_history(request: HttpRequest, league: League) -> HttpResponse:
    return _history(request, league, GameChange.objects.all(), by_save=True)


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
    standing = imports_open_to(request.user, league).filter(state=Import.State.DONE)
    context: dict[str, Any] = {
        "changeset": saved,
        "revertible": saved.source not in NOT_REVERTED_HERE,
        "its_import": standing.filter(changeset=saved).only("league").first(),
    }
    return _history(request, league, saved.changes.all(), **context)


def _history(
    request: HttpRequest, league: League, changes: QuerySet[GameChange], by_save: bool = False, **context: Any
) -> HttpResponse:
    changes = changes.filter(changeset__league=league).order_by("-pk")
    if request.method == "POST":
        chosen = request.POST.get("change", "")
        if chosen == "all" and "changeset" in context:
            require(context["revertible"])
        else:
            changes = changes.filter(pk=as_id(chosen))
        _revert(request, league, list(changes))
        return redirect(request.path)
    listed: Any = league.changesets.order_by("-pk") if by_save else changes.prefetch_related("changeset")
    page = Paginator(listed, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    table = (saves_table if by_save else changes_table)(league, list(page))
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
