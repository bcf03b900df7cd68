"""What a reader chose to look at: the query parameters that many pages share, checked once."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest

from rankings.engine.arrays import Flags
from rankings.engine.method import Column, Method
from rankings.engine.methods import METHOD_OF_COLUMN, METHODS
from rankings.models.league import League
from rankings.models.season import FIRST_YEAR, LAST_YEAR, Season, season_as_of
from rankings.models.team import Membership
from rankings.publishing.listings import Listing, listings
from rankings.publishing.ranking import Ranking
from rankings.web.kit.links import Link, tabs, team_links


def find_league(slug: str) -> League:
    try:
        return League.objects.get(slug=slug)
    except League.DoesNotExist:
        raise Http404("There is no league at this address.") from None


def query_date(request: HttpRequest, name: str = "date") -> dt.date | None:
    if not (text := request.GET.get(name, "").strip()):
        return None
    try:
        date = dt.date.fromisoformat(text)
    except ValueError:
        raise BadRequest(f"The {name} must be a real day, written like 2025-03-16.") from None
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        raise BadRequest(f"The {name} must be in the years {FIRST_YEAR} to {LAST_YEAR}.")
    return date


@dataclass(frozen=True)
class Selection:
    league: League
    seasons: list[Season]  # newest first
    season: Season | None  # None in a league that has none yet
    date: dt.date | None = None  # None for the latest
    division: str = ""
    conference: str = ""
    method_key: str = ""

    @cached_property
    def ranking(self) -> Ranking | None:
        """None until the season has been rated."""
        return Ranking.as_of(self.season, self.date, self.listings) if self.season else None

    @cached_property
    def listings(self) -> dict[int, Listing]:
        return listings(self.season) if self.season else {}

    @cached_property
    def method(self) -> Method:
        """The tab asked for, by its own key or that of one of its columns; else the one that the league opens on."""
        if not self.method_key:
            return self.ranking.opening_method if self.ranking else METHODS[self.league.default_method]
        method = METHODS.get(self.method_key) or METHOD_OF_COLUMN.get(self.method_key)
        if method is None or method not in self.league.methods:
            raise Http404("This league publishes no ranking by that method.")
        return method

    @cached_property
    def column(self) -> Column:
        """The rating to follow: the method's first, unless the address names another of its ratings, such as RPI."""
        columns = self.method.columns_for(self.league.sport_rules)
        ratings = (column for column in columns if column.ranked and column.higher_is_better and not column.week_old)
        return next((column for column in ratings if column.key == self.method_key), columns[0])

    @cached_property
    def order(self) -> Column:
        """What to rank by: the method's first column, unless the address names another that has ranks."""
        columns = self.method.columns_for(self.league.sport_rules)
        return next((column for column in columns if column.ranked and column.key == self.method_key), columns[0])

    @property
    def order_label(self) -> str:
        return self.method.label if self.order == self.method.columns[0] else self.order.label

    @cached_property
    def among(self) -> Flags | None:
        """Which of the ranking's teams pass the filters, or None if there is no filter."""
        return self.ranking.among(self.division, self.conference) if self.ranking and self.filter_label else None

    @property
    def filter_label(self) -> str:
        return ", ".join(filter(None, (self.division, self.conference)))

    @property
    def why_no_teams(self) -> str:
        if self.filter_label:
            return f"No rated team is in {self.filter_label} this season."
        return "This season has no rated teams yet."

    @cached_property
    def divisions(self) -> list[str]:
        names = {team.division for team in self._rated_teams} | {self.division}
        return sorted(filter(None, names), key=self.league.division_place)

    @cached_property
    def conferences(self) -> list[str]:
        names = {team.conference for team in self._rated_teams} | {self.conference}
        return sorted(filter(None, names), key=str.casefold)

    @property
    def offers_conferences(self) -> bool:
        """Not where they only repeat the divisions, as tiers do."""
        return bool(self.conference or set(self.conferences) - set(self.divisions))

    def team_links(self, **choices: Any) -> Callable[[str], str]:
        return team_links(self.league, self.seasons, self.season, **choices)

    def method_tabs(self, request: HttpRequest, current: Method) -> list[Link]:
        return tabs(request, "method", {method.key: method.label for method in self.league.methods}, current.key)

    def context(self, **more: Any) -> dict[str, Any]:
        """What `league.html` and the picker need."""
        return {"league": self.league, "selection": self, **more}

    @cached_property
    def _rated_teams(self) -> list[Listing]:
        return [team for team in self.listings.values() if team.rated]


def select(request: HttpRequest, slug: str) -> Selection:
    """Raises BadRequest for a value that makes no sense, and Http404 for one that this league does not have."""
    return select_in(request, find_league(slug))


def select_in(request: HttpRequest, league: League) -> Selection:
    seasons = list(league.seasons.order_by("-start"))
    date = query_date(request)
    season = _named_season(request, seasons) or season_as_of(seasons, date or league.today())
    if date and any(other.start <= date <= other.end for other in seasons if other != season):
        date = None  # The reader picked another season and left the old date in the form.
    division, conference = (_known_name(request, league, field) for field in ("division", "conference"))
    return Selection(league, seasons, season, date, division, conference, request.GET.get("method", ""))


def _named_season(request: HttpRequest, seasons: list[Season]) -> Season | None:
    if not (year := request.GET.get("season", "").strip()):
        return None
    if not (year.isdecimal() and len(year) == len(str(LAST_YEAR))):
        raise BadRequest("The season must be a year, like 2025. One that spans New Year is named for its last year.")
    for season in seasons:
        if season.year == int(year):
            return season
    raise Http404(f"This league has no {year} season.")


def _known_name(request: HttpRequest, league: League, field: str) -> str:
    """A name from any season will do, so that changing the season in the picker never ends in an error."""
    name = request.GET.get(field, "")
    if name and not Membership.objects.filter(season__league=league, **{field: name}).exists():
        raise Http404(f"This league has no {field} of that name.")
    return name
