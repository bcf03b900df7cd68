"""For the admin's first page, which has no view of ours."""

from django import template
from django.db.models import QuerySet

from rankings.models.league import League
from rankings.models.publication import StaleMark

register = template.Library()


@register.simple_tag
def all_leagues() -> QuerySet[League]:
    return League.objects.all()


@register.filter
def has_demo(leagues: QuerySet[League]) -> bool:
    return any(league.is_demo for league in leagues)


@register.simple_tag
def latest_failure() -> StaleMark | None:
    return StaleMark.objects.exclude(failed_at=None).order_by("failed_at").last()
