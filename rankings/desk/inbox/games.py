"""Games that are missing, doubled or reversed."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from rankings.desk.access import may_delete_games
from rankings.desk.inbox.items import Finding, Fix, Item, Kind, Scope
from rankings.desk.navigation import Link
from rankings.desk.scores.rows import desk_url
from rankings.models.game import Game, Status
from rankings.models.inbox import Ending
from rankings.models.season import Season
from rankings.scores import checks, wording
from rankings.scores.checks import Line
from rankings.scores.entry import Entry, enter
from rankings.scores.surprise import likely_reversed
from rankings.scores.write import save_games

DAYS_LISTED = 3


def _entering(scope: Scope, label: str, game: Line, entry: Entry) -> Fix:
    return Fix(label, lambda: enter(scope.league, _as_seen(game), entry, scope.author, sure=True))


def _edit_link(scope: Scope, label: str, game: Line) -> Link:
    return Link(label, reverse("desk_game", args=[scope.league.slug, game.id]))


def _as_seen(game: Line) -> Game:
    stored = Game.objects.get(pk=game.id)
    stored.version = game.version
    return stored


def _key(*games: Line) -> str:
    return "-".join(f"{game.id}.{game.version}" for game in games)


def _overdue(scope: Scope) -> Iterator[Finding]:
    def describe(game: Line) -> Item:
        return Item(
            scope.result(game).removesuffix(" (Scheduled)"),
            fixes={
                "postpone": _entering(scope, "Postponed", game, Entry(ending=Ending.POSTPONED)),
                "cancel": _entering(scope, "Cancelled", game, Entry(ending=Ending.CANCELLED)),
            },
            links=[Link("Enter the score", desk_url(scope.league, game.date, game.id))],
        )

    today = scope.league.today()
    for game in reversed(scope.games):
        if game.home_score is None and game.status == Status.SCHEDULED and game.date < today:
            yield Finding(_key(game), partial(describe, game))


def _duplicates(scope: Scope) -> Iterator[Finding]:
    def delete(game: Line) -> None:
        save_games(scope.league, [], scope.author, deleted=[_as_seen(game)])

    def describe(first: Line, second: Line) -> Item:
        pair = {"first": first, "second": second}
        fixes = {which: Fix(f"Delete the {which}", partial(delete, game)) for which, game in pair.items()}
        return Item(
            f"{scope.names[first.away_id]} and {scope.names[first.home_id]}",
            [_edit_link(scope, scope.result(game), game) for game in pair.values()],
            fixes if may_delete_games(scope.user, scope.league) else {},
        )

    for first, second in checks.duplicates(scope.games, scope.league.sport_rules):
        yield Finding(_key(first, second), partial(describe, first, second))


def _reversed(scope: Scope) -> Iterator[Finding]:
    def describe(game: Line, margin: float) -> Item:
        return Item(
            scope.result(game),
            [wording.expectation(game, margin, scope.names, sport)],
            {"swap": _entering(scope, "Swap the scores", game, Entry(game.away_score, game.home_score))},
        )

    sport, finals = scope.league.sport_rules, [game for game in scope.games if game.status == checks.FINAL]
    for game, margin in reversed(likely_reversed(scope.season, finals, sport) if scope.season else []):
        yield Finding(_key(game), partial(describe, game, margin))


def _crowded(scope: Scope) -> Iterator[Finding]:
    def describe(team: int, days: list[list[Line]]) -> Item:
        how_often = f" on {len(days)} days" if len(days) > 1 else ""
        lines = [_edit_link(scope, scope.result(game), game) for games in days[-DAYS_LISTED:] for game in games]
        return Item(f"{scope.names[team]} plays more than once{how_often}", [*lines])

    rated = {id for id, team in scope.teams.items() if team.rated}
    crowded = checks.crowded_days(scope.games, scope.league.sport_rules, rated)
    for team, days in sorted(crowded.items(), key=lambda each: -len(each[1])):
        newest = max(game.id for games in days for game in games)
        yield Finding(f"{team}-{len(days)}-{newest}", partial(describe, team, days))
    yield from _shared_last_season(scope)


def _shared_last_season(scope: Scope) -> Iterator[Finding]:
    """Still worth mending, as this season's ratings open from that one's."""

    def describe(team: int, days: int, last: Season) -> Item:
        url = f"{reverse('desk_inbox', args=[scope.league.slug])}?season={last.year}&kind={CROWDED.key}"
        title = f"{scope.names[team]} played more than once on {days} days in {last.label}"
        return Item(title, ["That looks like two schools under one name."], links=[Link("See those games", url)])

    if scope.season and (last := scope.league.seasons.filter(start__lt=scope.season.start).last()):
        for team, days in checks.shared_names(last, scope.league.sport_rules).items():
            yield Finding(f"{team}-in-{last.year}", partial(describe, team, days, last))


OVERDUE = Kind("overdue", "Overdue scores", "The day has passed, and there is no result.", _overdue)
DUPLICATES = Kind(
    "duplicate",
    "Likely duplicates",
    "The same two teams and the same score, within a day.",
    _duplicates,
    "Both were played",
)
REVERSED = Kind(
    "reversed",
    "Likely reversed scores",
    "Either a great upset, or typed the wrong way round.",
    _reversed,
    "It is right",
)
CROWDED = Kind(
    "twice",
    "Twice in a day",
    "A tournament, a wrong date or team, or two schools under one name. Choose a game to edit it.",
    _crowded,
    "It is right",
)
