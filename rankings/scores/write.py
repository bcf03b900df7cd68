"""The one way that games are written: checked, all or nothing, with history, and marked stale in the same commit."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson
from django.db import transaction

from rankings.models.game import Game, identity_of
from rankings.models.history import Changeset, GameChange
from rankings.models.league import League
from rankings.models.season import Season, season_for_game
from rankings.publishing.marks import touch
from rankings.scores.bulk import among, delete_rows, put_rows
from rankings.scores.memberships import enrol
from rankings.scores.rules import faults, settle_status
from rankings.scores.staleness import mark_season_stale, mark_stale
from rankings.scores.states import FACTS, State, game_in, is_correction, is_result, state_of, stored_states

GAME_COLUMNS = ("season_id", "version", *FACTS)  # a state holds the facts in this order
HISTORY_COLUMNS = ("changeset_id", "game_id", "before", "after", "is_correction")

Edit = tuple[Game, State | None, State | None]  # a game, before and after


@dataclass(frozen=True)
class Author:
    source: str  # a `Source`
    user: Any = None
    note: str = ""


class Problem(NamedTuple):
    game: Game
    message: str


class RefusedError(Exception):
    """Nothing was saved, for these reasons."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(" ".join(dict.fromkeys(problem.message for problem in problems)))
        self.problems = problems


class ConflictError(RefusedError):
    """Someone else changed or deleted a game after it was read."""


def save_games(league: League, games: Sequence[Game], author: Author, deleted: Sequence[Game] = ()) -> Changeset | None:
    """Save new and changed games and delete others. Returns None if that changes nothing.

    A stored game must carry the `version` that its editor saw. Its season follows from its date.
    """
    with transaction.atomic():
        touch(league.pk)
        stored = _stored(league, [*games, *deleted])
        if problems := check_games(league, games, deleted):
            raise RefusedError(problems)
        edits: list[Edit] = [(game, stored.get(game.pk), state_of(game)) for game in games]
        edits = [edit for edit in edits if edit[1] != edit[2]]
        if not edits and not deleted:
            return None
        delete_rows(Game.objects.all(), [game.pk for game in deleted])
        _make_way(edits)
        _take_into_seasons([game for game, _, _ in edits])
        _store(edits)
        return _record(league, author, [*edits, *((game, stored[game.pk], None) for game in deleted)])


def check_games(league: League, games: Sequence[Game], deleted: Sequence[Game] = ()) -> list[Problem]:
    """Why `save_games` would refuse these games. It also settles each one's status and season."""
    seasons, sport, today = list(league.seasons.all()), league.sport_rules, league.today()
    team_ids = set(among(league.teams.order_by().values_list("pk", flat=True), "pk", _teams_in(games)))
    season_on = {date: season_for_game(seasons, date) for date in {game.date for game in games}}
    problems = []
    for game in games:
        settle_status(game)
        messages = list(faults(game, sport, today))
        if game.home_id not in team_ids or game.away_id not in team_ids:
            messages.append(f"Both teams must belong to {league}.")
        if season := season_on[game.date]:
            game.season = season
        else:
            messages.append(f"No season of {league} includes {game.date}. Check the date, or the season's dates.")
        problems += [Problem(game, message) for message in messages]
    return [*problems, *_repeats(games, deleted)]


def _teams_in(games: Sequence[Game]) -> set[int]:
    return {game.home_id for game in games} | {game.away_id for game in games}


def _repeats(games: Sequence[Game], deleted: Sequence[Game]) -> Iterator[Problem]:
    leaving = {game.pk for game in (*games, *deleted)}
    same_days = Game.objects.filter(date__in={game.date for game in games})
    rivals = among(same_days.values_list("pk", "date", "number", "home", "away"), "home", _teams_in(games))
    seen = {identity_of(date, number, home, away) for pk, date, number, home, away in rivals if pk not in leaving}
    for game in games:
        if (identity := game.identity) in seen:
            advice = "If they played twice, give the second game the number 2."
            yield Problem(game, f"These teams already have game {game.number} on {game.date}. {advice}")
        seen.add(identity)


def _stored(league: League, games: Sequence[Game]) -> dict[int, State]:
    """The games as the database has them now. One that a revert brings back has an id and no version yet."""
    read_before = [game for game in games if game.version]
    current = stored_states(league, [game.pk for game in read_before])
    conflicts = [
        Problem(game, f"Someone else {'changed' if game.pk in current else 'deleted'} this game while you had it open.")
        for game in read_before
        if game.pk not in current or current[game.pk][0] != game.version
    ]
    if conflicts:
        raise ConflictError(conflicts)
    return {pk: state for pk, (_, state) in current.items()}


def _make_way(edits: list[Edit]) -> None:
    """Uniqueness is checked row by row, so a game whose place another one takes must first step aside."""
    taken = {game.identity: game.pk for game, _, _ in edits}
    for step, (game, before, _) in enumerate(edits):
        if before and taken.get(game_in(before).identity, game.pk) != game.pk:
            Game.objects.filter(pk=game.pk).update(date=dt.date.min + dt.timedelta(days=step))


def _take_into_seasons(games: list[Game]) -> None:
    by_season = defaultdict(list)
    for game in games:
        by_season[game.season_id].append(game)
    for its_games in by_season.values():
        _stretch(its_games[0].season, {game.date for game in its_games})
        enrol(its_games[0].season, _teams_in(its_games))


def _store(edits: list[Edit]) -> None:
    for game, _, _ in edits:
        game.version += 1
    rows = [(game, (game.season_id, game.version, *after.values())) for game, _, after in edits if after]
    put_rows(Game, ("id", *GAME_COLUMNS), ((game.pk, *row) for game, row in rows if game.pk))
    new = [(game, row) for game, row in rows if not game.pk]
    for (game, _), pk in zip(new, put_rows(Game, GAME_COLUMNS, (row for _, row in new)), strict=True):
        game.pk = pk


def _stretch(season: Season, dates: set[dt.date]) -> None:
    before = season.start, season.end
    season.start, season.end = min(season.start, *dates), max(season.end, *dates)
    if (season.start, season.end) != before:
        season.save(update_fields=["start", "end"])
    if season.start != before[0]:
        mark_season_stale(season)


def as_history(before: State | None, after: State | None) -> tuple[object, ...]:
    """The last three of `HISTORY_COLUMNS`."""
    return (
        before and orjson.dumps(before).decode(),
        after and orjson.dumps(after).decode(),
        is_correction(before, after),
    )


def _record(league: League, author: Author, edits: list[Edit]) -> Changeset:
    changeset = Changeset.objects.create(
        league=league,
        user=author.user,
        username=author.user.get_username() if author.user else "",
        source=author.source,
        note=author.note[:200],
    )
    history = ((changeset.pk, game.pk, *as_history(before, after)) for game, before, after in edits)
    put_rows(GameChange, HISTORY_COLUMNS, history)
    # A schedule moves no rating, but a run also brings the forecasts on record up to date.
    dates = [state["date"] for _, *states in edits for state in states if state and is_result(state)]
    mark_stale(league.pk, dt.date.fromisoformat(min(dates)) if dates else dt.date.max)
    return changeset
