"""The three tables of a seeding sheet."""

from collections.abc import Sequence

import numpy as np

from rankings.engine.arrays import Floats, Ints, positions
from rankings.engine.methods import COLUMNS, METHOD_OF_COLUMN
from rankings.engine.standings import records_against_common_opponents, records_by_opponent
from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import NamedColumn, PlaceColumn, RecordColumn, TeamColumn
from rankings.web.kit.numbers import record
from rankings.web.kit.tables import Table
from rankings.web.ratings.team_table import Row, number_column, record_column

RATINGS = ("power", "aasm_hca", "elo", "strength_of_record", "colley", "rpi", "sos")
LABELS = {"elo": "Elo"}  # its own tab just calls it the rating
TONES = ("bad", "muted", "good")  # for a record that is worse than the other team's, level with it, or better


class GridColumn(RecordColumn):
    """The records against one team, headed by its number on the sheet. A row's value is its line in the grid."""

    kind = ""  # the stylesheet goes by the table, as a class on every cell would be half of a large sheet's bytes

    def __init__(self, line: int, opponent: str, lines: dict[int, int], records: Ints, html: list[str]) -> None:
        super().__init__(str(line + 1), orderable=False)
        self.opponent, self.lines, self.records, self.html = opponent, lines, records, html

    def values(self, rows: Sequence[Row]) -> list[int]:
        return [self.lines[row.place] for row in rows]

    def cells(self, values: Sequence[int], rows: Sequence[Row]) -> list[str]:
        return [self.html[line] for line in values]

    def export(self, value: int) -> list[int]:
        return self.records[value].tolist()

    def export_headers(self, header: str) -> list[str]:
        return super().export_headers(self.opponent)


class SheetTable(Table):
    def __init__(self, rows: list[Row], columns: list[NamedColumn], caption: str, css: str) -> None:
        numbers = {row.place: number for number, row in enumerate(rows, 1)}
        team = TeamColumn("Team", "team.name", link="url")
        columns = [("number", PlaceColumn("#", lambda row: numbers[row.place])), ("team", team), *columns]
        super().__init__(rows, extra_columns=columns, name=caption, caption=caption, attrs={"class": css})


def sheet_tables(ranking: Ranking, race: Race, rows: list[Row], order: str) -> dict[str, Table]:
    places, everyone = [row.place for row in rows], np.arange(race.team_count)
    by_opponent = records_by_opponent(race.schedule, positions(everyone, np.array(places)), everyone)
    common = records_against_common_opponents(by_opponent) * (1 - np.eye(len(places)))[:, :, None]
    return {
        "summary": SheetTable(rows, _summary(ranking, race, order), "Records and ratings", "summary"),
        "head_to_head": _grid(rows, by_opponent[:, places], "Head to head"),
        "common": _grid(rows, common, "Common opponents"),
    }


def _summary(ranking: Ranking, race: Race, order: str) -> list[NamedColumn]:
    """The rating that orders the sheet comes early, where a phone shows it."""

    def rating(key: str, css: str = "") -> NamedColumn:
        return key, number_column(COLUMNS[key], ranking.values(key), ranking.ranks(key), LABELS.get(key, ""), css=css)

    games = race.schedule
    mutual = games[race.is_member[games.home] & race.is_member[games.away]]
    return [
        ("overall", record_column("Overall", race.records(games), "All games, unrated opponents included")),
        rating(order, "key"),
        ("mutual", record_column("In group", race.records(mutual), "The record against the others on this sheet")),
        *(rating(key) for key in RATINGS if key != order and METHOD_OF_COLUMN[key] in ranking.league.methods),
    ]


def _grid(rows: list[Row], records: Floats, caption: str) -> Table:
    whole, lines = records.astype(int), {row.place: line for line, row in enumerate(rows)}
    html = _cells(whole).T.tolist()
    columns: list[NamedColumn] = [
        (f"against_{line}", GridColumn(line, row.team.name, lines, whole[:, line], html[line]))
        for line, row in enumerate(rows)
    ]
    return SheetTable(rows, columns, caption, "pairs")


def _cells(records: Ints) -> np.ndarray:
    """The grid as HTML. 128 teams make 16,000 cells but few different ones, so each of those is written once."""
    lead = (records[..., 0] - records[..., 1]) / records.sum(axis=2).clip(min=1)
    facts = np.dstack([records, np.sign(lead - lead.T).astype(int) + 1]).reshape(-1, 4)
    keys = np.ravel_multi_index(tuple(facts.T), tuple(facts.max(axis=0) + 1))
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    different = [
        f'<span class="{TONES[tone]}">{record(*result)}</span>' if any(result) else ""
        for *result, tone in facts[first].tolist()
    ]
    cells = np.array(different, object)[which].reshape(lead.shape)
    np.fill_diagonal(cells, '<span class="self"></span>')
    return cells
