from django.http import HttpRequest
from ninja import Field, Query, Router

from rankings.api.paging import Page, Paging, page_of
from rankings.api.parameters import Among, When, select_season
from rankings.api.values import Shape
from rankings.publishing.listings import listings
from rankings.web.kit.selection import find_league
from rankings.web.teams.lookup import find_team

router = Router()


class TeamName(Shape):
    slug: str = Field(description="Names the team in paths and parameters, and never changes")
    name: str


class Placing(Shape):
    conference: str
    division: str
    rated: bool = Field(description="Games with an unrated team enter no rating")


class SeasonTeam(Placing, TeamName):
    pass


class TeamPage(Page):
    items: list[SeasonTeam]


class TeamSeason(Placing):
    year: int
    name: str


class TeamOut(TeamName):
    aliases: list[str]
    seasons: list[TeamSeason]


@router.get("/leagues/{slug:league}/teams", response=TeamPage)
def list_teams(
    request: HttpRequest, league: str, when: Query[When], among: Query[Among], paging: Query[Paging]
) -> dict:
    """A season's teams, unrated ones too."""
    _, season = select_season(request, league)
    teams = [team for team in listings(season).values() if team.is_in(among.division, among.conference)]
    return page_of(request, paging, sorted(teams, key=lambda team: team.slug), list)


@router.get("/leagues/{slug:league}/teams/{slug:team}", response=TeamOut)
def get_team(request: HttpRequest, league: str, team: str) -> dict:
    """One team, through all its seasons."""
    found = find_team(find_league(league), team)
    memberships = found.memberships.select_related("season").order_by("season__start")
    return {
        "slug": found.slug,
        "name": found.name,
        "aliases": list(found.aliases.order_by("key").values_list("name", flat=True)),
        "seasons": [vars(each) | {"year": each.season.year, "name": each.shown_name} for each in memberships],
    }
