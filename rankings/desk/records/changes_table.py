"""Changes to games, each with who made it and the button that takes it back."""

from typing import Any

from django.db.models import Count
from django.utils.html import format_html

from rankings.models.game import Game
from rankings.models.history import Changeset, GameChange
from rankings.models.league import League
from rankings.scores.states import state_of
from rankings.web.kit.columns import TextColumn
from rankings.web.kit.links import quick_url
from rankings.web.kit.numbers import day
from rankings.web.kit.tables import Table
from rankings.web.records.wording import DELETED_TEAM, last_state, names_in_changes, played_on, teams_of, was_and_now

MOST_LISTED = 3  # games of one save
Row = dict[str, Any]


class ChangesTable(Table):
    game = TextColumn("Game", link="url", note="played")
    change = TextColumn("Change", note="was")
    who = TextColumn("Who and when", note="when")
    undo = TextColumn("Take back")

    class Meta:
        orderable = False
        empty_text = "No game has been entered yet."


def changes_table(league: League, changes: list[GameChange]) -> ChangesTable:
    return ChangesTable(_rows(league, changes, _sizes({change.changeset_id for change in changes})))


def saves_table(league: League, saves: list[Changeset]) -> ChangesTable:
    """A large save, such as an import, takes one row that leads to its games, and so does not bury the others."""
    sizes = _sizes({saved.pk for saved in saves})
    listed = GameChange.objects.filter(changeset__in=[pk for pk, size in sizes.items() if size <= MOST_LISTED])
    rows = _rows(league, list(listed.prefetch_related("changeset").order_by("-pk")), sizes)
    rows += [_folded(league, saved, sizes[saved.pk]) for saved in saves if sizes.get(saved.pk, 0) > MOST_LISTED]
    return ChangesTable(sorted(rows, key=lambda row: -row["save"]))


def _sizes(saves: set[int]) -> dict[int, int]:
    return dict(GameChange.objects.filter(changeset__in=saves).values_list("changeset").annotate(Count("pk")))


def _folded(league: League, saved: Changeset, size: int) -> Row:
    url = quick_url("desk_saved_together", league.slug, saved.pk)
    what = {"game": f"{size:,} games", "url": url, "change": saved.note or "Saved together"}
    return what | {"played": "", "was": "", "undo": ""} | _who_and_when(league, saved)


def _rows(league: League, changes: list[GameChange], sizes: dict[int, int]) -> list[Row]:
    names = names_in_changes(changes)
    games = Game.objects.in_bulk([change.game_id for change in changes])
    rows, offered = [], set()
    for change in changes:
        state, game = last_state(change), games.get(change.game_id)
        was, now = was_and_now(change.before, change.after, names, league.sport_rules)
        # Only the change that made a game what it is now can be taken back. The one before it then can.
        revertible = now and change.after == (game and state_of(game)) and change.game_id not in offered
        revertible = revertible and DELETED_TEAM not in (names[state["home_id"]], names[state["away_id"]])
        if revertible:
            offered.add(change.game_id)
        rows.append(
            {
                "game": teams_of(state, names),
                "played": played_on(state),
                "url": quick_url("desk_game_history", league.slug, change.game_id),
                "change": f"Added: {now}" if change.before is None else now or change.changeset.note,
                "was": was and f"Was: {was}",
                "undo": _button(change, teams_of(state, names)) if revertible else "",
                **_who_and_when(league, change.changeset, change.changeset.note, sizes[change.changeset_id]),
            }
        )
    return rows


def _button(change: GameChange, game: str) -> str:
    label = "Remove" if change.before is None else "Restore" if change.after is None else "Revert"
    html = '<button class="secondary small" name="change" value="{0}" aria-label="{1}: {2}">{1}</button>'
    return format_html(html, change.pk, label, game)


def _who_and_when(league: League, saved: Changeset, note: str = "", size: int = 1) -> Row:
    time = saved.created_at.astimezone(league.zone)
    when = " · ".join(filter(None, [f"{day(time.date())}, {time:%H:%M}", note]))
    if size > 1:
        url = quick_url("desk_saved_together", league.slug, saved.pk)
        when = format_html('{} · <a href="{}">{} games</a>', when, url, f"{size:,}")
    who = " · ".join(filter(None, [saved.username, saved.get_source_display()]))
    return {"save": saved.pk, "who": who, "when": when}
