"""The admin writes games through `save_games`, like everything else."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from rankings.models.game import Game
from rankings.models.history import Source
from rankings.models.league import League
from rankings.scores.write import Author, RefusedError, save_games


def author_of(request: HttpRequest, note: str = "") -> Author:
    return Author(Source.ADMIN, request.user, note)


def leagues_of(games: QuerySet[Game]) -> list[tuple[League, list[Game]]]:
    """Games are written a league at a time."""
    leagues = League.objects.filter(pk__in=games.order_by().values("season__league")).order_by("pk")
    return [(league, list(games.filter(season__league=league).prefetch_related(None).order_by())) for league in leagues]


@transaction.atomic
def delete_games(games: QuerySet[Game], author: Author) -> None:
    for league, doomed in leagues_of(games.only("version")):
        save_games(league, [], author, doomed)


def explaining_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a refusal that no form could foresee: a bulk action's, or a change by someone else in the same instant."""

    @wraps(view)
    def guarded(self: admin.ModelAdmin, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(self, request, *args, **kwargs)
        except RefusedError as error:
            self.message_user(request, f"Nothing was saved. {error}", messages.ERROR)
            return redirect(request.get_full_path())

    return guarded
