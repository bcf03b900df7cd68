"""Any two teams at any site."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse

from rankings.models.team import Team
from rankings.publishing.forecasts import Pair
from rankings.publishing.listings import REMOVED
from rankings.web.games.meeting import Meeting
from rankings.web.games.preview import chart_response, preview
from rankings.web.kit.links import with_query
from rankings.web.kit.long_select import options
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import Selection, select
from rankings.web.teams.lookup import find_team

SITES = {"home": "At home", "away": "On the road", "neutral": "Neutral site"}


def matchup(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    site, chosen = _site(request), _chosen(request, selection)
    context = selection.context()
    if meeting := _meeting(selection, chosen, site):
        context = preview(meeting)
        context |= {
            f"{name}_chart": with_query(request, f"{request.path}{name}.svg") for name in ("margins", "ratings")
        }
    rated = sorted((team for team in selection.listings.values() if team.rated), key=lambda team: team.name.casefold())
    choices, slugs = [(team.slug, team.name) for team in rated], {side: team.slug for side, team in chosen.items()}
    context |= {
        "choices": {side: options(choices, slugs.get(side)) for side in ("home", "away")} if rated else {},
        "sites": SITES,
        "site": site,
        "problem": _problem(selection, chosen),
    }
    return render_page(request, "games/matchup.html", context)


def matchup_chart(request: HttpRequest, league: str, chart: str) -> HttpResponse:
    selection = select(request, league)
    meeting = _meeting(selection, _chosen(request, selection), _site(request))
    if not meeting:
        raise Http404("Choose two rated teams to draw.")
    return chart_response(meeting, chart)


def _site(request: HttpRequest) -> str:
    if (site := request.GET.get("site") or "home") not in SITES:
        raise BadRequest("The site must be home, away or neutral.")
    return site


def _chosen(request: HttpRequest, selection: Selection) -> dict[str, Team]:
    slugs = {side: request.GET.get(side) for side in ("home", "away")}
    return {side: find_team(selection.league, slug) for side, slug in slugs.items() if slug}


def _problem(selection: Selection, chosen: dict[str, Team]) -> str:
    for team in chosen.values():
        if selection.season and not selection.listings.get(team.pk, REMOVED).rated:
            return f"{team.name} is not rated in the {selection.season.label} season. Choose another team or season."
    return "A team cannot play itself. Choose two different teams." if len(set(chosen.values())) < len(chosen) else ""


def _meeting(selection: Selection, chosen: dict[str, Team], site: str) -> Meeting | None:
    if len(chosen) < 2 or not selection.season or _problem(selection, chosen):
        return None
    host, visitor = (chosen[side].pk for side in (("away", "home") if site == "away" else ("home", "away")))
    return Meeting(selection, selection.season, Pair(host, visitor, site == "neutral"))
