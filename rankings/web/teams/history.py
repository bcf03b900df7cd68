"""A team through all of its seasons."""

from collections import defaultdict
from itertools import chain, islice

import numpy as np
from django.http import HttpRequest, HttpResponse

from rankings.charts.history import SeasonCourse, history_chart
from rankings.engine.groups import stands_in_tiers
from rankings.engine.table import Table
from rankings.models.snapshot import Snapshot
from rankings.models.team import Team
from rankings.publishing.moment import one_moment
from rankings.publishing.rows import plain_rows
from rankings.web.kit.responses import render_page, svg_response
from rankings.web.teams.course import own, rating_line, rating_tables, telling_ranks, thinned
from rankings.web.teams.lookup import team_view
from rankings.web.teams.profile import Profile, profile_of
from rankings.web.teams.seasons import seasons_table

CHART_POINTS = 120  # across all seasons: about one for every four pixels
FEWEST_POINTS = 3  # in a season, however many there are


@team_view
def history(request: HttpRequest, team: Team) -> HttpResponse:
    profile = profile_of(request, team)
    table = seasons_table(request, profile)
    chart = profile.chart_url(request, "team_history_chart") if any("finish" in row for row in table.data) else ""
    return render_page(request, "teams/history.html", profile.context(request, seasons=table, chart=chart))


@team_view
def seasons_chart(request: HttpRequest, team: Team) -> HttpResponse:
    profile = profile_of(request, team)
    return svg_response(history_chart(_courses(profile), profile.rating_label))


@one_moment()
def _courses(profile: Profile) -> list[SeasonCourse]:
    seasons = [membership.season for membership in reversed(profile.memberships) if membership.rated]
    days = defaultdict(list)
    for season_id, pk in plain_rows(Snapshot.objects.filter(season__in=seasons).order_by("date"), "season", "pk"):
        days[season_id].append(pk)
    points, key = max(CHART_POINTS // max(len(days), 1), FEWEST_POINTS), profile.column.key
    shown = {season: thinned(days[season.pk], points) for season in seasons if season.pk in days}
    ids = list(chain(*shown.values()))
    in_order, courses = iter(rating_tables(Snapshot.objects.filter(pk__in=ids), key)), []
    for season, its_ids in shown.items():
        tables = list(islice(in_order, len(its_ids)))
        line = rating_line(season.label, tables, key, profile.team.pk)
        courses.append(SeasonCourse(line, _ranks(tables, key, profile.team.pk)))
    return courses


def _ranks(tables: list[Table], key: str, team_id: int) -> list[float]:
    """In a league of tiers, early ranks are among all teams and later ones within the tier, so only those are drawn."""
    tiers = stands_in_tiers(tables[-1])
    return [
        np.nan if tiers and not stands_in_tiers(table) else own(table, telling_ranks(table, key), team_id)
        for table in tables
    ]
