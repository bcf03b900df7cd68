"""A season's teams as rows of inputs. Django's own widgets would take seconds to draw a thousand."""

import zlib
from collections.abc import Mapping
from html import escape
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.safestring import SafeString

from rankings.models.team import Membership
from rankings.scores.memberships import EDITABLE
from rankings.web.kit.columns import TeamColumn, TextColumn
from rankings.web.kit.tables import Table

FIELDS = forms.fields_for_model(Membership, EDITABLE)
TICKED = "on"


class Row:
    def __init__(self, facts: dict[str, Any]) -> None:
        self.team_id, self.name = facts["team_id"], facts["name"] or facts["team__name"]
        self.needs_review = facts["needs_review"]
        self.values = {  # as the inputs hold them
            "plays": TICKED,
            "rated": TICKED if facts["rated"] else "",
            "division": facts["division"],
            "conference": facts["conference"],
            "starting_rating": "" if facts["starting_rating"] is None else f"{facts['starting_rating']:.10g}",
        }
        self.seen = _checksum(self.values)  # sent with the page, to tell an edit from a row that others changed
        self.edited: Membership | None = None
        self.error = ""

    @property
    def plays(self) -> bool:
        return bool(self.values["plays"])

    def read(self, posted: Mapping[str, Any]) -> None:
        """Take in what was typed, if anything was."""
        seen = posted.get(self._name("seen"))
        typed = {name: posted.get(self._name(name), "") for name in self.values}
        if seen is None or _checksum(typed) in (seen, self.seen):
            return
        if seen != self.seen:
            now = ", ".join(filter(None, (self.values[name] for name in EDITABLE if name != "rated")))
            rated = "rated" if self.values["rated"] else "unrated"
            self.error = f"Someone else has just made this {now} ({rated}). Save again to replace that."
        self.values, self.edited = typed, Membership(team_id=self.team_id)
        for name in EDITABLE:
            try:
                value = FIELDS[name].clean(" ".join(typed[name].split()))
                Membership._meta.get_field(name).run_validators(value)  # type: ignore[union-attr]
            except forms.ValidationError as error:
                self.error = f"{FIELDS[name].label}: {error.messages[0]}"
            else:
                setattr(self.edited, name, value)

    def tick_box(self, name: str, label: str) -> SafeString:
        return self._input(name, label, f'type="checkbox"{" checked" if self.values[name] else ""}')

    def text_box(self, name: str, label: str, more: str) -> SafeString:
        return self._input(name, label, f'value="{escape(self.values[name])}" placeholder="{label}" {more}')

    def plays_box(self) -> SafeString:
        seen = f'<input type="hidden" name="{self._name("seen")}" value="{self.seen}">'
        return SafeString(self.tick_box("plays", "In this season") + seen)

    def _input(self, name: str, label: str, more: str) -> SafeString:
        return SafeString(f'<input name="{self._name(name)}" aria-label="{label}: {escape(self.name)}" {more}>')

    def _name(self, field: str) -> str:
        return f"{field}-{self.team_id}"


def rows_of(entries: QuerySet[Membership], **instead: Any) -> list[Row]:
    """Flagged teams first, then rated ones. `instead` replaces facts in every row."""
    stored = entries.values("team_id", "name", "team__name", "needs_review", *EDITABLE)
    rows = [Row(dict(facts, **instead)) for facts in stored]
    return sorted(rows, key=lambda row: (not row.needs_review, not row.values["rated"], row.name.casefold()))


def _checksum(values: dict[str, str]) -> str:
    return f"{zlib.crc32(repr(values).encode()):x}"


def _remark(row: Row) -> str:
    if row.error:
        return SafeString(f'<strong class="bad">{escape(row.error)}</strong>')
    return "Not on the team list" if row.needs_review else ""


class TeamsTable(Table):
    team = TeamColumn("Team", "name", note=_remark)
    plays = TextColumn("In season", Row.plays_box)
    rated = TextColumn("Rated", lambda row: row.tick_box("rated", "Rated"))
    division = TextColumn("Division", lambda row: row.text_box("division", "Division", 'list="divisions"'))
    conference = TextColumn("Conference", lambda row: row.text_box("conference", "Conference", 'list="conferences"'))
    start = TextColumn(
        "Starting Elo", lambda row: row.text_box("starting_rating", "Starting Elo", 'inputmode="decimal" size="5"')
    )

    class Meta:
        orderable = False  # a link away would lose what was typed
