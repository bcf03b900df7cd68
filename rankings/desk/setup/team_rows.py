"""A season's teams as rows of inputs. Django's own widgets would take seconds to draw a thousand."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from django import forms
from django.utils.safestring import SafeString

from rankings.models.team import Membership
from rankings.scores.rollover import EDITABLE
from rankings.web.kit.columns import TeamColumn, TextColumn
from rankings.web.kit.tables import Table

FIELDS = forms.fields_for_model(Membership, EDITABLE)
TICKED = "on"


@dataclass
class Row:
    entry: Membership
    values: dict[str, str]  # as the inputs hold them
    seen: str  # a checksum of what the page first showed, which tells an edit from a row that others changed
    error: str = ""

    @classmethod
    def of(cls, entry: Membership) -> "Row":
        values = {
            "plays": TICKED,
            "rated": TICKED if entry.rated else "",
            "division": entry.division,
            "conference": entry.conference,
            "starting_rating": "" if entry.starting_rating is None else f"{entry.starting_rating:.10g}",
        }
        return cls(entry, values, _checksum(values))

    @property
    def plays(self) -> bool:
        return bool(self.values["plays"])

    def read(self, posted: Mapping[str, Any]) -> bool:
        """Take in what was typed, and say whether that was anything."""
        seen = posted.get(self._name("seen"))
        typed = {name: posted.get(self._name(name), "") for name in self.values}
        if seen is None or _checksum(typed) in (seen, self.seen):
            return False
        if seen != self.seen:
            now = ", ".join(filter(None, (self.values[name] for name in EDITABLE if name != "rated")))
            rated = "rated" if self.entry.rated else "unrated"
            self.error = f"Someone else has just made this {now} ({rated}). Save again to replace that."
        self.values = typed
        for name in EDITABLE:
            try:
                value = FIELDS[name].clean(" ".join(typed[name].split()))
                Membership._meta.get_field(name).run_validators(value)  # type: ignore[union-attr]
            except forms.ValidationError as error:
                self.error = f"{FIELDS[name].label}: {error.messages[0]}"
            else:
                setattr(self.entry, name, value)
        return True

    def tick_box(self, name: str, label: str) -> SafeString:
        return self._input(name, label, f'type="checkbox"{" checked" if self.values[name] else ""}')

    def text_box(self, name: str, label: str, more: str) -> SafeString:
        return self._input(name, label, f'value="{escape(self.values[name])}" placeholder="{label}" {more}')

    def plays_box(self) -> SafeString:
        seen = f'<input type="hidden" name="{self._name("seen")}" value="{self.seen}">'
        return SafeString(self.tick_box("plays", "In this season") + seen)

    def _input(self, name: str, label: str, more: str) -> SafeString:
        return SafeString(
            f'<input name="{self._name(name)}" aria-label="{label}: {escape(self.entry.shown_name)}" {more}>'
        )

    def _name(self, field: str) -> str:
        return f"{field}-{self.entry.team_id}"


def _checksum(values: dict[str, str]) -> str:
    return f"{zlib.crc32(repr(values).encode()):x}"


def _remark(row: Row) -> str:
    if row.error:
        return SafeString(f'<strong class="bad">{escape(row.error)}</strong>')
    return "Not on the team list" if row.entry.needs_review else ""


class TeamsTable(Table):
    team = TeamColumn("Team", "entry.shown_name", note=_remark)
    plays = TextColumn("In season", Row.plays_box)
    rated = TextColumn("Rated", lambda row: row.tick_box("rated", "Rated"))
    division = TextColumn("Division", lambda row: row.text_box("division", "Division", 'list="divisions"'))
    conference = TextColumn("Conference", lambda row: row.text_box("conference", "Conference", 'list="conferences"'))
    start = TextColumn(
        "Starting Elo", lambda row: row.text_box("starting_rating", "Starting Elo", 'inputmode="decimal" size="5"')
    )

    class Meta:
        orderable = False  # a link away would lose what was typed
