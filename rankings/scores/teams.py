"""Adding teams, and keeping every name tied to one team."""

import datetime as dt
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction

from rankings.models.league import League
from rankings.models.team import NAME_LENGTH, Alias, FormerAddress, Team, free_slug, name_key
from rankings.publishing.marks import touch


def taken_slugs(league: League) -> set[str]:
    former = FormerAddress.objects.filter(team__league=league)
    return {*league.teams.values_list("slug", flat=True), *former.values_list("slug", flat=True)}


def find_or_add_teams(league: League, names: Iterable[str]) -> dict[str, int]:
    """Each name's team id, adding a team for any name that the league does not know."""
    keys, known = {name: name_key(name) for name in names}, league.team_ids_by_name()
    new = {key: " ".join(name.split()) for name, key in reversed(keys.items()) if key not in known}
    for name in new.values():
        if not 0 < len(name) <= NAME_LENGTH:
            raise ValidationError(f"A team's name must have from 1 to {NAME_LENGTH} characters.")
    if new:
        taken = taken_slugs(league)
        teams = {key: Team(league=league, name=new[key], slug=free_slug(new[key], taken)) for key in sorted(new)}
        Team.objects.bulk_create(teams.values())
        Alias.objects.bulk_create(
            Alias(league=league, team=team, name=team.name, key=key) for key, team in teams.items()
        )
        known |= {key: team.pk for key, team in teams.items()}
    return {name: known[key] for name, key in keys.items()}


def check_name_is_free(league_id: int, name: str, team_id: int | None) -> None:
    others = Alias.objects.filter(league_id=league_id, key=name_key(name)).select_related("team")
    if (alias := others.first()) and alias.team_id != team_id:
        raise ValidationError(
            f"“{name}” already means {alias.team} in this league. Merge the two if they are one team."
        )


def add_alias(team: Team, name: str) -> None:
    check_name_is_free(team.league_id, name, team.pk)
    Alias.objects.get_or_create(league_id=team.league_id, key=name_key(name), defaults={"team": team, "name": name})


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
