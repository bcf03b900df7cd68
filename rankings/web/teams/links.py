"""Quick links to many teams and games."""

from collections.abc import Callable
from functools import partial

from rankings.models.league import League
from rankings.models.season import Season
from rankings.publishing.ranking import current_season
from rankings.web.kit.links import quick_url, team_links


def season_team_links(season: Season) -> Callable[[str], str]:
    """From a team's slug to its page for this season."""
    return team_links(season.league.slug, None if season == current_season(season.league) else season.year)


def game_links(league: League) -> Callable[[int], str]:
    return partial(quick_url, "game", league.slug)
