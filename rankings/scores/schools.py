"""Tying together one school's teams in different sports."""

from collections import defaultdict

from django.db import transaction
from django.db.models import QuerySet

from rankings.models.league import League
from rankings.models.team import School, Team, free_slug, name_key
from rankings.publishing.marks import touch


@transaction.atomic
def tie_schools(leagues: QuerySet[League]) -> int:
    """Give teams of the same name in these leagues one school. Returns how many teams gained one."""
    namesakes = defaultdict(list)
    for team in Team.objects.filter(league__in=leagues).select_related("league"):
        namesakes[name_key(team.name)].append(team)
    taken, tied = set(School.objects.values_list("slug", flat=True)), 0
    for teams in namesakes.values():
        schools, first = {team.school_id for team in teams} - {None}, teams[0]
        if len(teams) == 1 or len(schools) > 1:  # nothing to tie, or an admin has said that they differ
            continue
        if not schools:
            is_demo = all(team.league.is_demo for team in teams)
            schools = {School.objects.create(name=first.name, slug=free_slug(first.name, taken), is_demo=is_demo).pk}
        tied += Team.objects.filter(pk__in=[team.pk for team in teams], school=None).update(school=schools.pop())
    touch()
    return tied
