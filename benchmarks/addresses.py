"""What people ask of a league. Names in braces are filled in from it."""

PUBLIC = """
    /{league}/ /{league}/?method=power /{league}/?method=elo&sort=team /{league}/?method=colley /{league}/?format=csv
    /{league}/?method=aasm_hca /{league}/?date={last_month} /{league}/?conference={conference}
    /{league}/archive/?method=aasm_hca /{league}/comparison/?format=csv&table=comparison
    /{league}/archive/ /{league}/schedule-strength/ /{league}/last-week/ /{league}/methods/ /{league}/comparison/
    /{league}/teams/{team}/ /{league}/teams/{team}/rating/ /{league}/teams/{team}/history/
    /{league}/teams/{team}/?method=elo /{league}/teams/{team}/calendar.ics
    /{league}/teams/{team}/rating/?method=elo /{league}/teams/{team}/rating/?method=aasm_hca
    /{league}/scores/?date={busiest_day} /{league}/matchup/
    /{league}/scores/ /{league}/scores/?date={last_month} /{league}/games/{played}/ /{league}/games/{coming}/
    /{league}/games/{played}/report/ /{league}/matchup/?home={team}&away={rival} /{league}/corrections/
    /{league}/accuracy/ /{league}/accuracy/?horizon=week /{league}/accuracy/weeks/ /{league}/accuracy/divisions/
    /{league}/accuracy/seasons/ /{league}/accuracy/seasons/?horizon=week /{league}/accuracy/outside/
    /{league}/accuracy/published/ /{league}/accuracy/weeks/?horizon=week
    /{league}/accuracy/seasons/?horizon=postseason /{league}/accuracy/seasons/?division={division}
    /{league}/standings/ /{league}/standings/?conference={conference} /{league}/standings/?division={division}
    /{league}/what-if/?conference={conference} /{league}/what-if/?division={division}&{picks}
    /{league}/seeding/?division={division} /{league}/brackets/ /{league}/brackets/{year}/{bracket}/
    /{league}/embed/ /{league}/share/
    / /search/?q={name} /schools/{school}/ /sitemap.xml /sitemap-teams.xml /robots.txt /theme.css /api/v1/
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
    /desk/ /desk/{league}/scores/ /desk/{league}/scores/?date={busiest_day} /desk/{league}/scores/{coming}/
    /desk/{league}/inbox/ /desk/{league}/inbox/?kind=reversed /desk/{league}/import/ /desk/{league}/import/feed/
    /desk/{league}/history/ /desk/{league}/history/games/{played}/ /desk/{league}/history/saves/{changeset}/
    /desk/{league}/merge/ /desk/{league}/merge/?keep={team_id}&drop={rival_id}
    /desk/leagues/new/ /desk/{league}/season/ /desk/{league}/season/{year}/ /desk/{league}/season/next/
    /desk/{league}/teams/{team}/ /desk/{league}/teams/{team}/report/ /desk/{league}/teams/{team}/report/{coming}/
    /desk/{league}/people/ /desk/join/with/{invitation}/ /desk/sign-in/ /desk/password/ /desk/forgotten-password/
"""
ADMIN = """
    /admin/auth/user/add/ /admin/auth/group/ /admin/auth/group/add/
    /admin/ /admin/auth/user/ /admin/rankings/stalemark/ /admin/rankings/branding/1/change/
    /admin/rankings/game/ /admin/rankings/game/?league={league_id} /admin/rankings/game/?league={league_id}&day=due
    /admin/rankings/game/?league={league_id}&q={name} /admin/rankings/game/teams/?league={league_id}&term=a
    /admin/rankings/game/add/ /admin/rankings/game/{played}/change/ /admin/rankings/game/{played}/delete/
    /admin/rankings/team/?league={league_id} /admin/rankings/team/?q={name} /admin/rankings/team/add/
    /admin/rankings/team/{team_id}/change/ /admin/rankings/team/{team_id}/delete/
    /admin/rankings/season/ /admin/rankings/season/{season_id}/change/ /admin/rankings/season/{season_id}/delete/
    /admin/rankings/league/ /admin/rankings/league/{league_id}/change/ /admin/rankings/league/{league_id}/delete/
    /admin/rankings/school/ /admin/rankings/coach/ /admin/rankings/coach/add/ /admin/rankings/scorekeeper/
    /admin/rankings/bracket/ /admin/rankings/bracket/add/ /admin/rankings/bracket/{bracket_id}/change/
    /admin/rankings/outsideranking/add/ /admin/rankings/outsideforecasts/add/
    /admin/rankings/league/add/ /admin/rankings/season/add/ /admin/rankings/bracket/{bracket_id}/delete/
    /admin/rankings/outsideranking/ /admin/rankings/outsideforecasts/ /admin/rankings/columnchoice/
    /admin/axes/accessattempt/ /admin/autocomplete/?app_label=rankings&model_name=team&field_name=school&term=a
"""
