"""Starting a season, with the teams of the one before."""

from dateutil.relativedelta import relativedelta
from django.db import connection, transaction

from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Membership
from rankings.scores.staleness import mark_season_stale

A_YEAR = relativedelta(years=1)
# A team takes its other facts into the next season. These were for one season alone.
NOT_CARRIED = {"name": "", "starting_rating": None, "needs_review": False}
CARRIED = ("team_id", "rated", "division", "conference")


def season_after(league: League, last: Season | None) -> Season:
    """Unsaved, with the same dates a year on."""
    if last is None:
        return Season(league=league)
    dates = {"year": last.year + 1, "start": last.start + A_YEAR, "end": last.end + A_YEAR}
    return Season(league=league, has_team_list=last.has_team_list, **dates)


@transaction.atomic
def start_season(season: Season, teams_from: Season | None = None) -> None:
    season.save()
    mark_season_stale(season)
    if teams_from:
        _carry_teams(teams_from, season)


def _carry_teams(last: Season, season: Season) -> None:
    """Within the database, so that it is one statement for any number of teams."""
    table, fresh = Membership._meta.db_table, {"season_id": season.pk, **NOT_CARRIED}
    columns, values = ", ".join([*fresh, *CARRIED]), ", ".join([*["%s"] * len(fresh), *CARRIED])
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {values} FROM {table} WHERE season_id = %s",
            [*fresh.values(), last.pk],
        )
