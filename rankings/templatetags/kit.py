"""The design kit's filters and tags: `{% load kit %}`."""

from collections.abc import Mapping
from html import escape

from django import template
from django.template.context import RequestContext
from django.utils.safestring import SafeString

from rankings.web.kit import links, long_select, navigation, numbers

register = template.Library()
register.filter(numbers.number)
register.filter(numbers.signed)
register.filter(numbers.percent)
register.filter(numbers.day)
register.filter("anchors", links.as_anchors)


@register.filter
def options(names: list[str], chosen: str) -> SafeString:
    return long_select.options(zip(names, names, strict=True), chosen)


@register.filter
def hidden_fields(query: Mapping[str, object], but: str = "") -> SafeString:
    """So that a form keeps the parameters that it has no field for. `but` names the others, with spaces between."""
    own = but.split()
    kept = ((escape(name), escape(str(value))) for name, value in query.items() if name not in own)
    return SafeString("".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in kept))


@register.simple_block_tag
def one_line(content: SafeString) -> SafeString:
    """Already escaped template output, made fit to repeat in attributes."""
    return SafeString(" ".join(content.split()).replace('"', "&quot;"))


@register.simple_tag(takes_context=True)
def league_navigation(context: RequestContext) -> navigation.Navigation:
    return navigation.for_league(context.request, context["league"].slug)
