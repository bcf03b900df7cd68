"""From an address to a team. A team that was merged into another keeps answering at its old address."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import reverse

from rankings.models.league import League
from rankings.models.team import FormerAddress, Team
from rankings.web.kit.links import with_query
from rankings.web.kit.selection import find_league


def find_team(league: League, slug: str) -> Team:
    """The team that has this address, or had it."""
    teams = league.teams.select_related("school")
    team = teams.filter(slug=slug).first() or teams.filter(former_addresses__slug=slug).first()
    if team is None:
        raise Http404(f"{league.name} has no team at this address.")
    return team


def present_slugs(league: League, slugs: set[str]) -> set[str]:
    """These addresses, with each former one replaced by its team's."""
    former = dict(FormerAddress.objects.filter(team__league=league).values_list("slug", "team__slug")) if slugs else {}
    return {former.get(slug, slug) for slug in slugs}


def team_view(view: Callable[[HttpRequest, Team], HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view of `(request, team)` whose URL has the slugs `league` and `team`."""

    @wraps(view)
    def with_team(request: HttpRequest, league: str, team: str) -> HttpResponse:
        found = find_team(find_league(league), team)
        if found.slug == team:
            return view(request, found)
        assert request.resolver_match
        path = reverse(request.resolver_match.view_name, kwargs={"league": league, "team": found.slug})
        return HttpResponsePermanentRedirect(with_query(request, path))

    return with_team
