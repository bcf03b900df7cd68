"""For the admin's first page, which has no view of ours."""

from django import template
from django.db.models import QuerySet

from rankings.models.league import League

register = template.Library()


@register.simple_tag
def all_leagues() -> QuerySet[League]:
    return League.objects.all()
