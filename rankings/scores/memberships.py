"""Which teams are in a season."""

from collections.abc import Collection, Sequence

from django.db import transaction

from rankings.models.season import Season
from rankings.models.team import Membership
from rankings.scores.bulk import ROWS_PER_INSERT, among
from rankings.scores.staleness import mark_teams_stale
from rankings.scores.teams import find_or_add_teams

EDITABLE = ("rated", "division", "conference", "starting_rating")


def teams_with_games(season: Season, among: Collection[int]) -> set[int]:
    pairs = season.games.of_teams(among).values_list("home", "away")
    return {team for pair in pairs for team in pair}.intersection(among)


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


def enrol(season: Season, team_ids: set[int]) -> None:
    """Put these teams in the season. Once it has a team list, strangers come in unrated and flagged."""
    missing = team_ids - set(among(season.memberships.values_list("team", flat=True), "team", team_ids))
    listed = season.has_team_list
    Membership.objects.bulk_create(
        Membership(season=season, team_id=id, rated=not listed, needs_review=listed) for id in sorted(missing)
    )
    if missing and not listed:
        mark_teams_stale(season)
