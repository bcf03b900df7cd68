"""Teams that may be misspelt, or were not on the season's list."""

from collections.abc import Iterator
from functools import partial

from rankings.desk.access import MERGE_TEAMS, is_admin
from rankings.desk.inbox.items import Finding, Fix, Item, Kind, Scope
from rankings.models.team import Membership
from rankings.scores.similar_names import similar_names
from rankings.scores.staleness import mark_teams_stale


def _games_of(scope: Scope, team: int) -> str:
    count = scope.game_counts[team]
    return f"{scope.names[team]} has {count} game{'s' * (count != 1)} this season."


def _similar(scope: Scope) -> Iterator[Finding]:
    def describe(keep: int, drop: int) -> Item:
        return Item(
            f"{scope.names[keep]} and {scope.names[drop]}",
            [f"{_games_of(scope, keep)} {_games_of(scope, drop)}"],
            links=scope.admin_link("Merge them", MERGE_TEAMS, "desk_merge", f"?keep={keep}&drop={drop}"),
        )

    names = {id: team.name for id, team in scope.teams.items()}
    unrated = {id for id, team in scope.teams.items() if not team.rated}
    for keep, drop in similar_names(scope.games, names, unrated):
        yield Finding(f"{min(keep, drop)}-{max(keep, drop)}", partial(describe, keep, drop))


def _unlisted(scope: Scope) -> Iterator[Finding]:
    flagged = Membership.objects.filter(season=scope.season, needs_review=True)

    def rate(team: int) -> None:
        flagged.filter(team=team).update(rated=True, needs_review=False)
        if scope.season:
            mark_teams_stale(scope.season)

    def describe(team: int) -> Item:
        return Item(
            scope.names[team],
            [_games_of(scope, team)],
            {"rate": Fix("Rate this team", partial(rate, team))} if is_admin(scope.user, "change_membership") else {},
            scope.admin_link("Merge into another", MERGE_TEAMS, "desk_merge", f"?drop={team}"),
        )

    def reviewed(team: int) -> None:
        flagged.filter(team=team).update(needs_review=False)

    for team in flagged.order_by("team__name").values_list("team", flat=True):
        yield Finding(str(team), partial(describe, team), partial(reviewed, team))


SIMILAR = Kind(
    "names",
    "Near-identical names",
    "These may be one team under two spellings. An admin can merge them.",
    _similar,
    "They are different",
)
UNLISTED = Kind(
    "unlisted",
    "Teams not on the list",
    "Each came in with a game and is unrated, so its games enter no rating. An admin can rate it or merge it.",
    _unlisted,
    "It is an outside opponent",
)
