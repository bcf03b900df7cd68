"""Each team's chance of reaching each round."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.text import slugify

from rankings.web.kit.columns import ProbabilityColumn, TeamColumn
from rankings.web.kit.tables import Table
from rankings.web.odds.bracket_drawing import Drawing, Entrant


class Row(NamedTuple):
    entrant: Entrant
    chances: list[float]  # of the title, of reaching the final, and so on back


class RoundColumn(ProbabilityColumn):
    def show(self, value: float) -> str:
        if value == 1:
            return '<span class="good" role="img" aria-label="Through">✓</span>'
        return super().show(value) if value else '<span class="muted">out</span>'


class ChancesTable(Table):
    team = TeamColumn(
        "Team", "entrant.name", link="entrant.url", note=lambda row: f"{row.entrant.region} {row.entrant.seed} seed"
    )

    def row_class(self, row: Row) -> str:
        return "faded" if row.chances[:1] == [0] else ""


def chances_table(drawing: Drawing, chances: list[list[float]], caption: str) -> Table:
    """The title comes first, where a phone shows it. Everyone reaches the first round, so that one is left out."""
    columns: list[tuple[str, Any]] = [("title", RoundColumn("Title", _chance(0), css="key"))]
    for round, name in list(drawing.rounds.items())[:-1]:
        columns.append((f"round_{round}", RoundColumn(name, _chance(round), bar=False)))
    rows = sorted(map(Row, drawing.entrants, chances), key=lambda row: row.chances, reverse=True)
    return ChancesTable(rows, extra_columns=columns, name=caption, caption=caption, prefix=f"{slugify(caption)}-")


def _chance(round: int) -> Callable[[Row], float | None]:
    return lambda row: row.chances[round] if round < len(row.chances) else None
