"""The three tables of a seeding sheet."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from rankings.engine.arrays import Floats, positions
from rankings.engine.methods import COLUMNS, METHOD_OF_COLUMN
from rankings.engine.standings import records_against_common_opponents, records_by_opponent
from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import PlaceColumn, RecordColumn, TeamColumn
from rankings.web.kit.numbers import record
from rankings.web.kit.tables import Table
from rankings.web.odds.columns import records_column, rows_of
from rankings.web.ratings.team_table import NamedColumn, Row, number_column

RATINGS = ("power", "aasm_hca", "elo", "strength_of_record", "colley", "rpi", "sos")
LABELS = {"elo": "Elo"}  # its own tab just calls it the rating
TONES = {1: "good", -1: "bad", 0: "muted"}
ITSELF = 2  # in place of an edge, where a team's row crosses its own column

Cell = tuple[int, int, int, int]  # wins, losses, ties, and the edge: 1 if that beats the other team's record, -1 if not


@lru_cache(maxsize=4096)  # 128 teams make 32,000 cells, with few different records
def _cell_html(cell: Cell) -> str:
    wins, losses, ties, edge = cell
    if edge == ITSELF:
        return '<span class="self"></span>'
    return f'<span class="{TONES[edge]}">{record(wins, losses, ties)}</span>' if wins or losses or ties else ""


class GridColumn(RecordColumn):
    """The records against one team, headed by its number on the sheet."""

    def __init__(self, number: int, opponent: str, by_place: dict[int, Cell]) -> None:
        super().__init__(str(number), orderable=False)
        self.opponent, self.by_place = opponent, by_place

    def values(self, rows: Sequence[Row]) -> list[Cell]:
        return [self.by_place[row.place] for row in rows]

    def cells(self, values: Sequence[Cell], rows: Sequence[Row]) -> list[str]:
        return list(map(_cell_html, values))

    def export_headers(self, header: str) -> list[str]:
        return super().export_headers(self.opponent)


class SheetTable(Table):
    def __init__(self, rows: list[Row], columns: list[NamedColumn], caption: str, css: str) -> None:
        numbers = {row.place: number for number, row in enumerate(rows, 1)}
        team = TeamColumn("Team", "team.name", link="url")
        columns = [("number", PlaceColumn("#", lambda row: numbers[row.place])), ("team", team), *columns]
        super().__init__(rows, extra_columns=columns, name=caption, caption=caption, attrs={"class": css})


def sheet_tables(ranking: Ranking, race: Race, places: list[int]) -> dict[str, Table]:
    rows, everyone = rows_of(ranking, places), np.arange(race.team_count)
    by_opponent = records_by_opponent(race.schedule, positions(everyone, np.array(places)), everyone)
    common = records_against_common_opponents(by_opponent) * (1 - np.eye(len(places)))[:, :, None]
    return {
        "summary": SheetTable(rows, _summary(ranking, race), "Records and ratings", "summary"),
        "head_to_head": _grid(rows, by_opponent[:, places], "Head to head"),
        "common": _grid(rows, common, "Common opponents"),
    }


def _summary(ranking: Ranking, race: Race) -> list[NamedColumn]:
    games = race.schedule
    mutual = games[race.is_member[games.home] & race.is_member[games.away]]
    columns: list[NamedColumn] = [
        ("overall", records_column("Overall", race.records(games), "All games, unrated opponents included")),
        ("mutual", records_column("In group", race.records(mutual), "The record against the others on this sheet")),
    ]
    return columns + [
        (key, number_column(COLUMNS[key], ranking.values(key), ranking.ranks(key), LABELS.get(key, "")))
        for key in RATINGS
        if METHOD_OF_COLUMN[key] in ranking.league.methods
    ]


def _grid(rows: list[Row], records: Floats, caption: str) -> Table:
    lead = (records[..., 0] - records[..., 1]) / records.sum(axis=2).clip(min=1)
    edges = np.sign(lead - lead.T)
    np.fill_diagonal(edges, ITSELF)
    by_opponent = np.dstack([records, edges]).astype(int).transpose(1, 2, 0).tolist()
    places = [row.place for row in rows]
    columns: list[NamedColumn] = []
    for line, (row, parts) in enumerate(zip(rows, by_opponent, strict=True)):
        by_place = dict(zip(places, zip(*parts, strict=True), strict=True))
        columns.append((f"against_{line}", GridColumn(line + 1, row.team.name, by_place)))
    return SheetTable(rows, columns, caption, "pairs")
