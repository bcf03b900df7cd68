"""What a league already holds, which a file is read and planned against."""

from dataclasses import dataclass, field
from typing import Any

from rankings.formats.seasons import Span
from rankings.models.league import League
from rankings.models.team import Membership

Facts = dict[str, Any]

NEW_MEMBER: Facts = {
    "name": "",
    "conference": "",
    "division": "",
    "rated": True,
    "starting_rating": None,
    "needs_review": False,
}
MEMBERSHIP_FACTS = tuple(NEW_MEMBER)


@dataclass
class Known:
    """A league's seasons and teams. One that is not saved yet has none."""

    league: League
    spans: dict[int, Span] = field(default_factory=dict)
    undated: set[int] = field(default_factory=set)  # seasons made for a team list, still without real dates
    listed: set[int] = field(default_factory=set)
    team_ids: dict[str, int] = field(default_factory=dict)  # by `name_key`
    team_names: dict[int, str] = field(default_factory=dict)
    schools: dict[int, str | None] = field(default_factory=dict)
    _members: dict[int, dict[int, Facts]] = field(default_factory=dict)

    @classmethod
    def of(cls, league: League) -> "Known":
        known = cls(league)
        if league.pk is None:
            return known
        for season in league.seasons.all():
            known.spans[season.year] = season.start, season.end
            if season.start == season.end and not season.games.exists():
                known.undated.add(season.year)
            if season.has_team_list:
                known.listed.add(season.year)
        known.team_ids = league.team_ids_by_name()
        for pk, name, school in league.teams.values_list("pk", "name", "school__name"):
            known.team_names[pk], known.schools[pk] = name, school
        return known

    @property
    def dated_spans(self) -> dict[int, Span]:
        return {year: span for year, span in self.spans.items() if year not in self.undated}

    def members(self, year: int) -> dict[int, Facts]:
        """Read when first asked for, as most files concern one season."""
        if year not in self._members:
            rows = Membership.objects.filter(season__league=self.league.pk, season__year=year)
            self._members[year] = {row.pop("team"): row for row in rows.values("team", *MEMBERSHIP_FACTS)}
        return self._members[year]

    def is_current(self) -> bool:
        now = Known.of(self.league)
        for year in self._members:
            now.members(year)
        return now == self
