from django import template

from rankings.desk.navigation import league_links

register = template.Library()
register.simple_tag(league_links)
