"""Starting a season, and saying which teams are in one."""

from collections.abc import Collection, Sequence

from dateutil.relativedelta import relativedelta
from django.db import connection, transaction
from django.db.models import Q

from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Membership
from rankings.scores.bulk import ROWS_PER_INSERT
from rankings.scores.staleness import mark_season_stale, mark_teams_stale
from rankings.scores.teams import find_or_add_teams

A_YEAR = relativedelta(years=1)
EDITABLE = ("rated", "division", "conference", "starting_rating")
# A team takes its other facts into the next season. These were for one season alone.
NOT_CARRIED = {"name": "", "starting_rating": None, "needs_review": False}
CARRIED = ("team_id", "rated", "division", "conference")


def season_after(league: League, last: Season | None) -> Season:
    """Unsaved, with the same dates a year on."""
    if last is None:
        return Season(league=league)
    dates = {"year": last.year + 1, "start": last.start + A_YEAR, "end": last.end + A_YEAR}
    return Season(league=league, has_team_list=last.has_team_list, **dates)


def teams_with_games(season: Season, among: Collection[int]) -> set[int]:
    pairs = season.games.filter(Q(home__in=among) | Q(away__in=among)).values_list("home", "away")
    return {team for pair in pairs for team in pair}.intersection(among)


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


@transaction.atomic
def save_teams(
    season: Season, entries: Sequence[Membership], new_names: Collection[str] = (), leaving: Collection[int] = ()
) -> None:
    """Store the unsaved `entries`, take out the teams that are `leaving`, and bring in the named ones, rated."""
    if not (entries or new_names or leaving):
        return
    mark_teams_stale(season)
    season.memberships.filter(team__in=leaving).delete()
    for entry in entries:
        entry.season, entry.needs_review = season, False  # someone has now looked at it
    Membership.objects.bulk_create(
        entries,
        ROWS_PER_INSERT,
        update_conflicts=True,
        unique_fields=["season", "team"],
        update_fields=[*EDITABLE, "needs_review"],
    )
    named = set(find_or_add_teams(season.league, new_names).values())
    Membership.objects.bulk_create(
        (Membership(season=season, team_id=id) for id in sorted(named)), ROWS_PER_INSERT, ignore_conflicts=True
    )
