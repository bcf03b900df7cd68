"""The parts that a game's page and a matchup's share, and their two charts."""

from typing import Any

from django.http import Http404, HttpResponse

from rankings.charts.timeline import line_chart
from rankings.web.games import outcomes
from rankings.web.games.both_ratings import rating_lines, ratings_table
from rankings.web.games.common_opponents import common_opponents
from rankings.web.games.meeting import Meeting
from rankings.web.games.opinions import opinions_table
from rankings.web.games.series import series
from rankings.web.kit.labels import rating_label
from rankings.web.kit.responses import svg_response
from rankings.web.kit.words import lead


def preview(meeting: Meeting) -> dict[str, Any]:
    """What `games/_preview.html` needs, but for the charts' addresses."""
    ranking, forecast = meeting.selection.ranking, meeting.forecast
    context = meeting.selection.context(
        meeting=meeting,
        ranking=ranking,
        sport=meeting.sport,
        forecast=forecast,
        rating_label=rating_label(meeting.column),
        common=common_opponents(meeting),
        series=series(meeting),
    )
    if ranking and forecast:
        context |= {
            "lead": lead(forecast.margin, meeting.home.name, meeting.away.name),
            "outcomes": outcomes.outcomes_table(meeting, forecast),
            "opinions": opinions_table(meeting, ranking),
        }
        if meeting.sport.in_sets:
            context |= {"sets": outcomes.likeliest_sets(meeting, forecast), "best_of": outcomes.match_length(meeting)}
        if ranking.through and not forecast.unlinked:
            context["ratings"] = ratings_table(meeting, ranking)
    return context


def chart_response(meeting: Meeting, chart: str) -> HttpResponse:
    ranking, forecast = meeting.selection.ranking, meeting.forecast
    if not (ranking and forecast):
        raise Http404("These two teams have no forecast to draw.")
    if chart == "margins":
        return svg_response(outcomes.outcomes_chart(meeting, forecast))
    return svg_response(line_chart(rating_lines(meeting, ranking), rating_label(meeting.column)))
