"""Each team's chance of reaching each round."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from django.utils.text import slugify

from rankings.web.kit.columns import ProbabilityColumn, TeamColumn
from rankings.web.kit.tables import Table
from rankings.web.odds.bracket_drawing import Drawing, Entrant

NEARLY = {0: 0.001, 100: 0.999}  # by whole percent, a chance that is written as <1% or >99%


class Row(NamedTuple):
    entrant: Entrant
    chances: list[float]  # of the title, of reaching the final, and so on back


class RoundColumn(ProbabilityColumn):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.show_once = cache(super().show)  # 512 teams have 9,000 chances, but only a hundred ways to write them

    def show(self, value: float) -> str:
        if value == 1:
            return '<span class="good" role="img" aria-label="Through">✓</span>'
        if value == 0:
            return '<span class="muted">out</span>'
        points = round(100 * value)
        return self.show_once(points / 100 if 0 < points < 100 else NEARLY[points])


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
