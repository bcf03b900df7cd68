"""Who may do what. Superusers may do all, and staff what their model permissions allow.

Scorekeepers and coaches are not staff: they have only the leagues and teams that they were given.
Each decorator sends a stranger to sign in, and refuses others with a 403.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import urlencode

from rankings.models.imports import Import
from rankings.models.league import League
from rankings.models.team import Team
from rankings.web.kit.selection import find_league
from rankings.web.teams.lookup import find_team

View = Callable[..., HttpResponseBase]

KEEP_SCORE = ("add_game", "change_game")
MANAGE_TEAMS = ("add_membership", "change_membership")
MERGE_TEAMS = ("change_team", "delete_team")
SET_FEED = ("change_league", *KEEP_SCORE)
LONGEST_CARRIED = 1000  # characters: ample for one game, and within what every server takes in a URL


def is_admin(user: Any, *permissions: str) -> bool:
    """Whether this is a superuser, or staff with all these permissions (such as "change_team")."""
    names = [f"rankings.{permission}" for permission in permissions]
    return bool(user.is_active and (user.is_staff or user.is_superuser) and user.has_perms(names))


def leagues_kept_by(user: Any) -> QuerySet[League]:
    return League.objects.all() if is_admin(user, *KEEP_SCORE) else League.objects.filter(scorekeepers__user=user.pk)


def keeps_score(user: Any, league: League) -> bool:
    return is_admin(user, *KEEP_SCORE) or league.scorekeepers.filter(user=user.pk).exists()


def may_delete_games(user: Any, league: League) -> bool:
    return is_admin(user, "delete_game") or league.scorekeepers.filter(user=user.pk).exists()


def coaches(user: Any, team: Team) -> bool:
    return is_admin(user, *KEEP_SCORE) or team.coaches.filter(user=user.pk).exists()


def imports_open_to(user: Any, league: League) -> QuerySet[Import]:
    """A scorekeeper sees and undoes only their own."""
    everyones = is_admin(user, *KEEP_SCORE, *MANAGE_TEAMS)
    return league.imports.all() if everyones else league.imports.filter(user=user)


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied


def keeps_typing(view: View) -> View:
    """If the session has ended, carry a posted form through sign-in as a query, for the view to show again."""

    @wraps(view)
    def carried(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST" or request.user.is_authenticated:
            return view(request, **kwargs)
        typed = request.GET.dict() | request.POST.dict()
        typed.pop("csrfmiddlewaretoken", None)
        query = urlencode(typed)
        return redirect_to_login(f"{request.path}?{query}" if len(query) <= LONGEST_CARRIED else request.path)

    return carried


def scorekeeper_required(view: View) -> View:
    """For a URL with a `league` slug. The view is given the League."""

    @wraps(view)
    def guarded(request: HttpRequest, league: str, **kwargs: Any) -> HttpResponseBase:
        found = find_league(league)
        require(keeps_score(request.user, found))
        return view(request, league=found, **kwargs)

    return login_required(guarded)


def admin_required(permission: str, *more: str) -> Callable[[View], View]:
    """If the URL has a `league` slug, the view is given the League."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            require(is_admin(request.user, permission, *more))
            if "league" in kwargs:
                kwargs["league"] = find_league(kwargs["league"])
            return view(request, **kwargs)

        return login_required(guarded)

    return decorate


def coach_required(view: View) -> View:
    """For a URL with `league` and `team` slugs. The view is given the League and the Team."""

    @wraps(view)
    def guarded(request: HttpRequest, league: str, team: str, **kwargs: Any) -> HttpResponseBase:
        found = find_team(find_league(league), team)
        require(coaches(request.user, found))
        return view(request, league=found.league, team=found, **kwargs)

    return login_required(guarded)
