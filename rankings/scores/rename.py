"""Giving a team a new name without rewriting its past."""

import datetime as dt

from django.db import transaction

from rankings.models.team import Team
from rankings.publishing.marks import touch
from rankings.scores.teams import add_alias


@transaction.atomic
def rename_team(team: Team, name: str, since: dt.date) -> None:
    """Seasons that start before `since` keep the old name. It stays an alias, and the team's address stays too."""
    touch(team.league_id)
    old_name = Team.objects.get(pk=team.pk).name
    add_alias(team, old_name)
    add_alias(team, name)
    team.memberships.filter(season__start__lt=since, name="").update(name=old_name)
    team.memberships.filter(season__start__gte=since, name=old_name).update(name="")
    team.name = name
    team.save(update_fields=["name"])
