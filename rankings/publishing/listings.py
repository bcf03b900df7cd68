"""A season's teams, under the names and in the divisions that they had then."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rankings.models.season import Season
from rankings.models.team import Membership
from rankings.publishing.rows import plain_rows

FIELDS = ("season", "team", "team__slug", "name", "team__name", "conference", "division", "rated")


class Listing(NamedTuple):
    """A team as it was in one season."""

    id: int
    slug: str
    name: str
    conference: str
    division: str
    rated: bool

    def is_in(self, division: str = "", conference: str = "") -> bool:
        return division in ("", self.division) and conference in ("", self.conference)


REMOVED = Listing(0, "removed", "(removed)", "", "", False)  # deleted since the table was published


def listings(season: Season) -> dict[int, Listing]:
    """Every team of a season by id, unrated ones too."""
    return listings_by_season([season])[season.pk]


def listings_by_season(seasons: Sequence[Season], only: Collection[int] | None = None) -> dict[int, dict[int, Listing]]:
    """By season id, then by team id. `only` narrows it to the teams with these ids."""
    found: dict[int, dict[int, Listing]] = {season.pk: {} for season in seasons}
    members = Membership.objects.filter(season__in=list(found))
    rows = plain_rows(members if only is None else members.filter(team__in=only), *FIELDS)
    for season, id, slug, name, current, conference, division, rated in rows:
        found[season][id] = Listing(id, slug, name or current, conference, division, rated)
    return found
