"""Games that are missing, doubled or reversed."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from django.urls import reverse

from rankings.desk.access import may_delete_games
from rankings.desk.inbox.items import Finding, Fix, Item, Kind, Scope
from rankings.desk.scores.rows import desk_url
from rankings.models.game import Game
from rankings.models.inbox import Ending
from rankings.models.season import Season
from rankings.publishing.game_lines import Lines
from rankings.scores import checks, wording
from rankings.scores.entry import Entry, enter
from rankings.scores.surprise import likely_reversed
from rankings.scores.write import save_games
from rankings.web.kit.links import Link, quick_url

DAYS_LISTED = 3

Seen = tuple[int, int]  # a game's id and version


def _seen(games: Lines) -> list[Seen]:
    return games[["id", "version"]].tolist()


def _about(describe: Callable[..., Item], *games: Seen) -> Finding:
    return Finding("-".join(f"{id}.{version}" for id, version in games), describe, game_ids=[id for id, _ in games])


def _entering(scope: Scope, label: str, game: Game, entry: Entry) -> Fix:
    return Fix(label, partial(enter, scope.league, game, entry, scope.author, sure=True))


def _edit_links(scope: Scope, *games: Game) -> list[str | Link]:
    return [Link(scope.result(game), quick_url("desk_game", scope.league.slug, game.pk)) for game in games]


def _overdue(scope: Scope) -> Iterator[Finding]:
    def describe(game: Game) -> Item:
        return Item(
            scope.result(game).removesuffix(" (Scheduled)"),
            fixes={
                "postpone": _entering(scope, "Postponed", game, Entry(ending=Ending.POSTPONED)),
                "cancel": _entering(scope, "Cancelled", game, Entry(ending=Ending.CANCELLED)),
            },
            links=[Link("Enter the score", desk_url(scope.league, game.date, game.pk))],
        )

    for game in reversed(_seen(checks.overdue(scope.games, scope.league.today()))):
        yield _about(describe, game)


def _duplicates(scope: Scope) -> Iterator[Finding]:
    def describe(first: Game, second: Game) -> Item:
        fixes = {
            which: Fix(f"Delete the {which}", partial(save_games, scope.league, [], scope.author, deleted=[game]))
            for which, game in {"first": first, "second": second}.items()
        }
        return Item(
            f"{scope.names[first.away_id]} and {scope.names[first.home_id]}",
            _edit_links(scope, first, second),
            fixes if may_delete_games(scope.user, scope.league) else {},
        )

    for pair in zip(*map(_seen, checks.duplicates(scope.games, scope.league.sport_rules)), strict=True):
        yield _about(describe, *pair)


def _reversed(scope: Scope) -> Iterator[Finding]:
    def describe(margin: float, game: Game) -> Item:
        return Item(
            scope.result(game),
            [wording.expectation(game, margin, scope.names, sport)],
            {"swap": _entering(scope, "Swap the scores", game, Entry(game.away_score, game.home_score))},
        )

    sport = scope.league.sport_rules
    if scope.season and scope.table:
        games, margins = likely_reversed(scope.season, scope.table, checks.finals(scope.games), sport)
        for game, margin in zip(_seen(games[::-1]), margins[::-1], strict=True):
            yield _about(partial(describe, margin), game)


def _crowded(scope: Scope) -> Iterator[Finding]:
    def describe(team: int, days: int, *games: Game) -> Item:
        how_often = f" on {days} days" if days > 1 else ""
        return Item(f"{scope.names[team]} plays more than once{how_often}", _edit_links(scope, *games))

    rated = {id for id, team in scope.teams.items() if team.rated}
    crowded = checks.crowded_days(scope.games, scope.league.sport_rules, rated)
    for team, days in sorted(crowded.items(), key=lambda each: -len(each[1])):
        key, listed = f"{team}-{len(days)}-{max(chain(*days))}", list(chain(*days[-DAYS_LISTED:]))
        yield Finding(key, partial(describe, team, len(days)), game_ids=listed)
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
