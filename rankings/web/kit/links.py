"""Links that keep the reader's view of the data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.safestring import SafeString

from rankings.models.league import League
from rankings.models.season import Season, season_as_of


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    current: bool = False


def as_anchors(links: Iterable[Link], attributes: str = "") -> SafeString:
    """The `anchors` filter. `attributes` is HTML, for each of them."""
    here = ' aria-current="page"'
    tags = (
        f'<a href="{escape(link.url)}"{attributes and " "}{attributes}{here * link.current}>{escape(link.label)}</a>'
        for link in links
    )
    return SafeString(" ".join(tags))


def with_query(request: HttpRequest, path: str = "", /, **changes: Any) -> str:
    """This page's address, or `path`, with the request's query changed. None removes a parameter."""
    query = [(name, value) for name, values in request.GET.lists() if name not in changes for value in values]
    query += [(name, str(value)) for name, value in changes.items() if value is not None]
    path = path or escape_uri_path(request.path)
    return f"{path}?{'&'.join(map(_encoded, query))}" if query else path


@lru_cache(maxsize=256)  # each link of a what-if page repeats up to a hundred picks
def _encoded(parameter: tuple[str, str]) -> str:
    return urlencode([parameter])


def add_query(path: str, /, **choices: Any) -> str:
    """Empty choices are left out."""
    query = urlencode({name: value for name, value in choices.items() if value})
    return f"{path}?{query}" if query else path


def tabs(request: HttpRequest, name: str, labels: dict[str, str], current: str) -> list[Link]:
    """A link for each value of one parameter, for `kit/tabs.html`. The sort belongs to the tab being left."""
    return [
        Link(label, with_query(request, sort=None, **{name: value}), value == current)
        for value, label in labels.items()
    ]


def quick_url(name: str, *parts: str | int) -> str:
    """`reverse`, for slugs and ids, which need no quoting. It is too slow itself to call for every row of a table."""
    return _url_pattern(name, len(parts)) % parts


@cache
def _url_pattern(name: str, parts: int) -> str:
    stand_in = "123456789"  # passes for a slug and for an id
    return reverse(name, args=[stand_in] * parts).replace(stand_in, "%s")


def team_links(
    league: League, seasons: Iterable[Season], season: Season | None, **choices: Any
) -> Callable[[str], str]:
    """From a team's slug to its page for this season, which they name unless it is the current one of `seasons`."""
    is_current = season == season_as_of(seasons, league.today())
    query = add_query("", season=season.year if season and not is_current else None, **choices)
    return lambda slug: quick_url("team", league.slug, slug) + query
