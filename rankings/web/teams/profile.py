"""One team in the season, and by the method, that the reader chose."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from rankings.engine.method import Column
from rankings.models.season import Season
from rankings.models.snapshot import Snapshot
from rankings.models.team import Membership, Team
from rankings.publishing.forecasts import forecast_games
from rankings.web.kit.labels import division_label, rating_label
from rankings.web.kit.links import Link, quick_url, with_query
from rankings.web.kit.selection import Selection, select_in
from rankings.web.teams.course import rank_by_team
from rankings.web.teams.schedule import Record, TeamGame, record_of, season_entries

PAGES = {"team": "Season", "team_rating": "Why this rating", "team_history": "History"}


@dataclass(frozen=True)
class Profile:
    team: Team
    selection: Selection
    memberships: list[Membership]  # newest first

    @cached_property
    def membership(self) -> Membership | None:
        """None if the team had no part in the season."""
        return next((each for each in self.memberships if each.season == self.selection.season), None)

    @property
    def ever_rated(self) -> bool:
        return any(membership.rated for membership in self.memberships)

    @property
    def name(self) -> str:
        return self.membership.shown_name if self.membership else self.team.name

    @property
    def division(self) -> str:
        return division_label(self.membership.division if self.membership else "")

    @cached_property
    def place(self) -> int | None:
        """Its position in the ranking, if it is in one."""
        return self.selection.ranking.place_of.get(self.team.pk) if self.selection.ranking else None

    @property
    def column(self) -> Column:
        return self.selection.column

    @property
    def rating_label(self) -> str:
        return rating_label(self.column)

    @cached_property
    def ranks(self) -> dict[int, int]:
        return rank_by_team(self.selection.ranking.table, self.column.key) if self.selection.ranking else {}

    @cached_property
    def entries(self) -> list[TeamGame]:
        if not (self.selection.season and self.membership):
            return []
        season = self.selection.season
        games = season.games.of_team(self.team.pk).in_order()
        return season_entries(season, self.team.pk, games, self.selection.listings, self.selection.date)

    @cached_property
    def forecast_entries(self) -> list[TeamGame]:
        """With their forecasts, each of which takes a table of its own."""
        forecasts = forecast_games(self.team.league, [entry.game for entry in self.entries], self.selection.date)
        return [replace(entry, forecast=forecasts.get(entry.game.pk)) for entry in self.entries]

    @cached_property
    def record(self) -> Record:
        return record_of(self.entries)

    @cached_property
    def rated_record(self) -> Record:
        return record_of(entry for entry in self.entries if entry.both_rated)

    def snapshots(self) -> QuerySet[Snapshot]:
        """The season's published days, through the one shown."""
        ranking = self.selection.ranking
        return ranking.snapshots if ranking else Snapshot.objects.none()

    def url(self, name: str) -> str:
        return quick_url(name, self.team.league.slug, self.team.slug)

    def chart_url(self, request: HttpRequest, name: str) -> str:
        season = self.selection.season
        return with_query(request, self.url(name), sort=None, season=season and season.year, method=self.column.key)

    def context(self, request: HttpRequest, **more: Any) -> dict[str, Any]:
        """What `teams/frame.html` needs."""
        selection, paths = self.selection, {self.url(name): label for name, label in PAGES.items()}
        return selection.context(
            profile=self,
            team=self.team,
            membership=self.membership,
            ranking=selection.ranking,
            method=selection.method,
            column=self.column,
            pages=[
                Link(text, with_query(request, path, sort=None), path == request.path) for path, text in paths.items()
            ],
            tabs=selection.method_tabs(request, selection.method),
            **more,
        )


def profile_of(request: HttpRequest, team: Team) -> Profile:
    selection = select_in(request, team.league)
    seasons = {season.pk: season for season in selection.seasons}
    memberships = list(team.memberships.order_by("-season__start"))
    for membership in memberships:
        membership.season = seasons[membership.season_id]
    own = [membership.season for membership in memberships]
    if not (request.GET.get("season") or selection.date):
        selection = replace(selection, season=opening_season(own, selection.season))
    shown = [season for season in selection.seasons if season in own or season == selection.season]
    return Profile(team, replace(selection, seasons=shown), memberships)


def opening_season(own: list[Season], current: Season | None) -> Season | None:
    """Of a team's seasons, newest first. One that is not in the league's present season opens on its own latest."""
    return own[0] if own and current not in own else current
