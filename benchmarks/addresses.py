"""What people ask of a league. Names in braces are filled in from it."""

PUBLIC = """
    /{league}/ /{league}/?method=power /{league}/?method=elo&sort=team /{league}/?method=colley /{league}/?format=csv
    /{league}/?date={last_month} /{league}/?conference={conference}
    /{league}/archive/ /{league}/schedule-strength/ /{league}/last-week/ /{league}/methods/ /{league}/comparison/
    /{league}/teams/{team}/ /{league}/teams/{team}/rating/ /{league}/teams/{team}/history/
    /{league}/teams/{team}/calendar.ics
    /{league}/scores/ /{league}/scores/?date={last_month} /{league}/games/{played}/ /{league}/games/{coming}/
    /{league}/games/{played}/report/ /{league}/matchup/?home={team}&away={rival} /{league}/corrections/
    /{league}/accuracy/ /{league}/accuracy/?horizon=week /{league}/accuracy/weeks/ /{league}/accuracy/divisions/
    /{league}/accuracy/seasons/ /{league}/accuracy/seasons/?horizon=week /{league}/accuracy/outside/
    /{league}/accuracy/published/
    /{league}/standings/ /{league}/standings/?conference={conference} /{league}/standings/?division={division}
    /{league}/what-if/?conference={conference} /{league}/what-if/?division={division}&{picks}
    /{league}/seeding/?division={division} /{league}/brackets/ /{league}/brackets/{year}/{bracket}/
    /{league}/embed/ /{league}/share/
    / /search/?q={name} /schools/{school}/ /sitemap.xml /sitemap-teams.xml
"""
CHARTS = """
    /{league}/teams/{team}/chart.svg /{league}/teams/{team}/history/chart.svg
    /{league}/games/{coming}/margins.svg /{league}/games/{coming}/ratings.svg
    /{league}/matchup/margins.svg?home={team}&away={rival} /{league}/matchup/ratings.svg?home={team}&away={rival}
    /{league}/accuracy/calibration.svg /{league}/accuracy/confidence.svg /{league}/accuracy/margins.svg
    /{league}/accuracy/elo-curve.svg /{league}/accuracy/winners.svg /{league}/accuracy/error.svg
"""
API = """
    /api/v1/leagues /api/v1/leagues/{league} /api/v1/leagues/{league}/rankings?limit=500
    /api/v1/leagues/{league}/teams?limit=500 /api/v1/leagues/{league}/teams/{team}
    /api/v1/leagues/{league}/games?limit=500 /api/v1/leagues/{league}/games/{played}
    /api/v1/leagues/{league}/matchup?home={team}&away={rival}
"""
DESK = """
    /desk/ /desk/{league}/scores/ /desk/{league}/scores/{coming}/ /desk/{league}/inbox/ /desk/{league}/import/
    /desk/{league}/people/ /desk/{league}/history/ /desk/{league}/history/games/{played}/ /desk/{league}/merge/
    /desk/{league}/season/ /desk/{league}/season/{year}/ /desk/{league}/teams/{team}/
    /desk/{league}/teams/{team}/report/{coming}/
"""
