"""A team's season: where it stands, its games, and what is left."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from rankings.charts.timeline import line_chart
from rankings.models.team import Team
from rankings.publishing.race import projected_record
from rankings.web.kit.responses import render_page, svg_response
from rankings.web.teams.course import rating_line, rating_tables
from rankings.web.teams.ends import ends_table
from rankings.web.teams.game_tables import remaining_table, results_table
from rankings.web.teams.lookup import team_view
from rankings.web.teams.profile import Profile, profile_of
from rankings.web.teams.seasons import seasons_table
from rankings.web.teams.splits import notable_results, splits_table
from rankings.web.teams.standing import other_figures, standing


@team_view
def overview(request: HttpRequest, team: Team) -> HttpResponse:
    profile = profile_of(request, team)
    context = profile.context(request, seasons=seasons_table(request, profile), **_games(profile))
    if (ranking := profile.selection.ranking) and profile.place is not None:
        context |= {
            "standing": standing(ranking, profile.column, team.pk),
            "chart": profile.chart_url(request, "team_chart") if ranking.through else "",
            "figures": other_figures(profile, ranking, profile.place),
            "ends": ends_table(profile, ranking, profile.place),
            "notable": notable_results(profile, ranking),
            "projection": projected_record(ranking, profile.place, profile.selection.date),
            "shows_elo": team.league.shows("elo"),
        }
    return render_page(request, "teams/overview.html", context)


@team_view
def season_chart(request: HttpRequest, team: Team) -> HttpResponse:
    profile = profile_of(request, team)
    key = profile.column.key
    line = rating_line(profile.name, rating_tables(profile.snapshots(), key), key, team.pk)
    return svg_response(line_chart([line], profile.rating_label))


def _games(profile: Profile) -> dict[str, Any]:
    today = profile.selection.date or profile.team.league.today()
    ahead = [
        entry for entry in profile.forecast_entries if entry.to_play or (not entry.played and entry.game.date >= today)
    ]
    coming = {entry.game.pk for entry in ahead}
    return {
        "results": results_table(profile, [entry for entry in profile.forecast_entries if entry.game.pk not in coming]),
        "remaining": remaining_table(profile, ahead) if ahead else None,
        "next_game": next((entry for entry in ahead if entry.to_play and entry.game.date >= today), None),
        "splits": splits_table(profile) if any(profile.record) else None,
    }
