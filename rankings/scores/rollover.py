"""Starting a season, and saying which teams are in one."""

from collections.abc import Collection, Sequence

from dateutil.relativedelta import relativedelta
from django.db import transaction

from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Membership
from rankings.scores.bulk import ROWS_PER_INSERT
from rankings.scores.staleness import mark_season_stale, mark_teams_stale
from rankings.scores.teams import find_or_add_teams

A_YEAR = relativedelta(years=1)
EDITABLE = ("rated", "division", "conference", "starting_rating")


def next_season(league: League) -> tuple[Season, list[Membership]]:
    """Unsaved: the latest season a year on, and its teams. A starting rating was for that season alone."""
    last = league.seasons.last()
    if last is None:
        return Season(league=league), []
    dates = {"year": last.year + 1, "start": last.start + A_YEAR, "end": last.end + A_YEAR}
    entries = [
        Membership(team=entry.team, rated=entry.rated, division=entry.division, conference=entry.conference)
        for entry in last.memberships.select_related("team")
    ]
    return Season(league=league, has_team_list=last.has_team_list, **dates), entries


def teams_with_games(season: Season) -> set[int]:
    return {team for pair in season.games.values_list("home", "away") for team in pair}


@transaction.atomic
def start_season(season: Season, entries: Sequence[Membership] = (), new_names: Collection[str] = ()) -> None:
    season.save()
    mark_season_stale(season)
    save_teams(season, entries, new_names)


@transaction.atomic
def save_teams(
    season: Season, entries: Sequence[Membership], new_names: Collection[str] = (), leaving: Collection[int] = ()
) -> None:
    """Store these entries, take out the teams that are `leaving`, and bring in the named ones as rated teams."""
    if not (entries or new_names or leaving):
        return
    mark_teams_stale(season)
    season.memberships.filter(team__in=leaving).delete()
    rows = [
        Membership(season=season, team_id=entry.team_id, **{name: getattr(entry, name) for name in EDITABLE})
        for entry in entries
    ]
    Membership.objects.bulk_create(
        rows,
        ROWS_PER_INSERT,
        update_conflicts=True,
        unique_fields=["season", "team"],
        update_fields=[*EDITABLE, "needs_review"],  # someone has now looked at it
    )
    named = set(find_or_add_teams(season.league, new_names).values())
    Membership.objects.bulk_create(
        (Membership(season=season, team_id=id) for id in sorted(named)), ROWS_PER_INSERT, ignore_conflicts=True
    )
