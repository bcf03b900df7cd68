"""A scoreboard's tables, in which each game takes two lines: the visitor above the host."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from rankings.models.game import Status
from rankings.web.games.slate import Competitor, Fixture
from rankings.web.kit import numbers, words
from rankings.web.kit.columns import NumberColumn, TextColumn
from rankings.web.kit.tables import Table

SIDES = ("away", "home")
SIDE_CLASSES = {"": ("side", "side"), "away": ("side won", "side"), "home": ("side", "side won")}  # by the winner


class SidesColumn(TextColumn):
    """A value for each side. `write` turns one into HTML, and `plain` into a spreadsheet's cell."""

    def __init__(
        self,
        *args: Any,
        write: Callable[[Any], str] = lambda value: escape(str(value)),
        plain: Callable[[Any], Any] = lambda value: value,
        **options: Any,
    ) -> None:
        super().__init__(*args, orderable="sort" in options, **options)
        self.write, self.plain = write, plain

    def cells(self, values: Sequence[Any], rows: Sequence[Fixture]) -> list[str]:
        return list(map(self._lines, values, rows))

    def _lines(self, pair: Any, fixture: Fixture) -> str:
        if pair is None:
            return numbers.UNKNOWN
        away, home = map(self.write, pair)
        away_css, home_css = SIDE_CLASSES[fixture.winner]
        return f'<span class="{away_css}">{away}</span> <span class="{home_css}">{home}</span>'

    def export_headers(self, header: str) -> list[str]:
        return [f"{side.title()} {header.lower()}" for side in SIDES]

    def export(self, value: Any) -> list[Any]:
        return [TextColumn.export(self, self.plain(part))[0] for part in value] if value else [None, None]


def _team(side: Competitor) -> str:
    rank = words.rank_note(side.team, side.rank)
    return f'<a href="{escape(side.url)}">{escape(side.team.name)}</a> <small>{rank}</small>'


def _chance(share: float) -> str:
    return escape(numbers.percent(share))


class FixturesTable(Table):
    pinned = "teams"

    teams = SidesColumn(
        "Team",
        lambda fixture: (fixture.away, fixture.home),
        write=_team,
        plain=lambda side: side.team.name,
        sort="best_rank",
        css="sides",
        title="The visitor above the host, each with its rank going in",
    )
    score = SidesColumn("Score", "scores", css="num key")
    projected = SidesColumn("Projected", plain=float, css="num muted")
    chance = SidesColumn(
        "Chance",
        "chances",
        write=_chance,
        sort=lambda fixture: fixture.chances and abs(fixture.chances[0] - fixture.chances[1]),
        css="num muted",
        title="Of winning, by the ratings of the evening before",
    )
    tie = NumberColumn("Tie chance", lambda fixture: fixture.chances and fixture.forecast.tie, visible=False)
    details = TextColumn("Game", "game.status", orderable=False, link="url", note=lambda row: " · ".join(row.notes))

    class Meta:
        attrs = {"class": "fixtures"}

    def section(self, row: Fixture) -> str:
        return row.tier

    def render_details(self, record: Fixture) -> str:
        if not record.game.is_decided:
            return "Preview" if record.game.status == Status.SCHEDULED else "Details"
        return "Upset" if record.is_upset else "Final"


class ResultsTable(FixturesTable):
    """On a phone, the score takes the projection's place."""

    projected = SidesColumn("Projected", plain=float, css="num muted desktop-only")

    class Meta(FixturesTable.Meta):  # django-tables2 does not inherit it
        pass
