"""What coaches, fans and the feed have sent in, whatever its season."""

from collections.abc import Iterator
from functools import partial

from django.db.models import Exists, OuterRef

from rankings.desk.access import SET_FEED
from rankings.desk.inbox.items import Finding, Fix, Item, Kind, Scope
from rankings.desk.scores.rows import desk_url
from rankings.models.game import Game
from rankings.models.imports import Feed, HeldChange
from rankings.models.inbox import FanNote
from rankings.scores.claims import Claim, unsettled, waiting_reports
from rankings.scores.entry import Entry, enter
from rankings.scores.importing.holds import accept
from rankings.scores.reports import OPEN, approve
from rankings.scores.states import game_in
from rankings.scores.surprise import doubts_by
from rankings.scores.wording import expectation, fixture, result
from rankings.web.kit.links import Link
from rankings.web.kit.numbers import day


def _reports(scope: Scope) -> Iterator[Finding]:
    waiting = waiting_reports().filter(team__league=scope.league)
    describe = partial(_describe_reports, scope)

    def decline(ids: list[int]) -> None:
        waiting.filter(pk__in=ids).update(declined=True)

    # Disagreements come first.
    for _, version, ids in sorted(unsettled(waiting), key=lambda game: -len(game.report_ids)):
        yield Finding("-".join(map(str, [version, *ids])), describe, partial(decline, ids), report_ids=ids)


def _describe_reports(scope: Scope, *said: Claim) -> Item:
    game, sport = said[0].game, scope.league.sport_rules
    item = Item(f"{day(game.date, year=False)}: {fixture(game, scope.names)}")
    if not said[0].agrees_with(said[-1]):
        item.lines.append("The coaches disagree.")
    if game.pk is None:
        item.lines.append("This game is not on the schedule.")
    elif game.status not in OPEN:
        item.lines.append(f"Approving replaces what is published: {result(game, scope.names, sport)}.")
    for claim in said:
        team, account = scope.names[claim.report.team_id], result(claim.wanted, scope.names, sport)
        item.lines.append(f"{claim.report.user.get_username()}, for {team}, reports {account}.")
        for _, doubt in doubts_by(scope.table, [claim.wanted], sport) if scope.table else ():
            warning = "The scores may be swapped." if doubt.looks_swapped else "That score is hard to believe."
            item.lines.append(f"{warning} {expectation(game, doubt.expected, scope.names, sport)}")
        label = f"Approve {team}’s report" if len(said) > 1 else "Approve"
        item.fixes[f"approve-{claim.report.pk}"] = Fix(label, partial(approve, scope.league, claim, scope.user))
    return item


def _fan_notes(scope: Scope) -> Iterator[Finding]:
    # With a join, SQLite would walk the league's games to find its few notes.
    in_league = Game.objects.filter(pk=OuterRef("game"), season__league=scope.league)
    notes = FanNote.objects.filter(Exists(in_league), handled=False)

    def close(note: FanNote) -> None:
        notes.filter(pk=note.pk).update(handled=True)

    def use(note: FanNote) -> None:
        enter(scope.league, note.game, Entry(note.home_score, note.away_score), scope.author, sure=True)
        close(note)

    def describe(note: FanNote) -> Item:
        game = note.game
        item = Item(scope.result(game), [f"“{note.text}”"] if note.text else [])
        item.links.append(Link("Open on the desk", desk_url(scope.league, game.date, game.pk)))
        if note.game_version != game.version:
            item.lines.append("The game has been changed since this note was sent.")
        elif note.home_score is not None:
            score = f"{scope.names[game.away_id]} {note.away_score}, {scope.names[game.home_id]} {note.home_score}"
            item.lines.append(f"They say that it ended {score}.")
            item.fixes["use"] = Fix("Use their score", partial(use, note))
        return item

    for note in notes.select_related("game").order_by("-pk"):
        yield Finding(f"{note.pk}-{note.game.version}", partial(describe, note), partial(close, note))


def _feed(scope: Scope) -> Iterator[Finding]:
    if not (feed := Feed.objects.filter(league=scope.league).first()):
        return

    def describe(title: str, *lines: str) -> Item:
        return Item(title, [*lines], links=scope.admin_link("Open the feed", SET_FEED, "desk_feed"))

    def describe_held(held: HeldChange) -> Item:
        wanted = game_in(held.after)
        known = wanted.home_id in scope.names and wanted.away_id in scope.names
        moved = held.game and held.game.date != wanted.date
        now = f"Here it reads {scope.result(held.game)}." if held.game else "It was deleted or moved here."
        title = "The feed seems to have moved a game" if moved else "The feed would undo a correction"
        item = describe(title, now)
        if known:
            item.lines.insert(0, f"The feed says {scope.result(wanted)}.")
            item.fixes["accept"] = Fix("Take the feed’s", partial(accept, held, scope.user))
        return item

    def keep_ours(held: HeldChange) -> None:
        feed.held_changes.filter(pk=held.pk).update(dismissed=True)

    if feed.failure and feed.enabled:  # once dismissed, it comes back the next day if it still fails
        yield Finding(f"failed-{scope.league.today()}", partial(describe, "The feed could not be read", feed.failure))
    for held in feed.held_changes.filter(dismissed=False).select_related("game"):
        yield Finding(f"held-{held.pk}", partial(describe_held, held), partial(keep_ours, held))


REPORTS = Kind(
    "report", "Coaches’ reports", "Not published until the other coach agrees or you approve.", _reports, "Decline"
)
FAN_NOTES = Kind(
    "note", "Notes from fans", "Anyone can send one, so check it against a source that you trust.", _fan_notes
)
FEED = Kind("feed", "The feed", "Scores that should have come in by themselves, and have not.", _feed)
