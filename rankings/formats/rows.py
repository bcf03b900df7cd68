"""Bytes to rows of tidy text: CSV, TSV, pasted cells and XLSX."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import charset_normalizer

from rankings.formats.cells import tidy
from rankings.formats.limits import check_bytes, check_shape
from rankings.formats.problems import BadFile
from rankings.formats.workbook import read_sheets

# Left to choose among every encoding, detection garbles most Windows files.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
ZIP_SIGNATURE = b"PK\x03\x04"
SEPARATORS = "\t,;|"
SAMPLED_LINES = 60


class Row(NamedTuple):
    line: int
    cells: list[str]
    sheet: str = ""

    @property
    def where(self) -> str:
        return f'Sheet "{self.sheet}", line {self.line}' if self.sheet else f"Line {self.line}"

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def check_width(self, width: int) -> None:
        """A row longer than its header has been shifted."""
        if any(self.cells[width:]):
            raise ValueError("the row has more cells than the header. Put quotes around text that has a comma.")


def column(rows: Iterable[Row], index: int) -> list[str]:
    return [row.cells[index] if index < len(row.cells) else "" for row in rows]


def first_columns(roles: Sequence[str | None]) -> dict[str, int]:
    """From the role of each column, if it has one, to the first column of each role."""
    return {role: roles.index(role) for role in roles if role}


def read_rows(data: bytes) -> list[Row]:
    """Every row that is not empty, numbered as an editor or spreadsheet shows it. Raises BadFile."""
    check_bytes(len(data))
    rows = [row for row in (_sheet_rows(data) if is_workbook(data) else _text_rows(read_text(data))) if any(row.cells)]
    if not rows:
        raise BadFile("The file is empty.")
    return rows


def is_workbook(data: bytes) -> bool:
    return data.startswith(ZIP_SIGNATURE)


def read_text(data: bytes) -> str:
    """The file's text, with plain line ends."""
    check_bytes(len(data))
    match = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise BadFile("The file is neither text nor an XLSX workbook. Save it as CSV (UTF-8) or XLSX.")
    text = io.StringIO(str(match), newline=None).read()
    check_shape(text.count("\n"))
    return text


def _sheet_rows(data: bytes) -> Iterator[Row]:
    sheets = [(name, rows) for name, rows in read_sheets(data) if rows]
    for name, rows in sheets:
        for line, cells in enumerate(rows, 1):
            yield Row(line, list(map(tidy, cells)), tidy(name) if len(sheets) > 1 else "")


def _text_rows(text: str) -> Iterator[Row]:
    separator = _separator(text)
    text = re.sub(rf'" +(?=[{separator}\n]|$)(?<![{separator}\n]" )', '"', text)
    # Strict, because a quote left open would otherwise swallow the rows below it unnoticed.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            check_shape(line, len(cells))
            yield Row(line, list(map(tidy, cells)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadFile(f"Line {line}: a quotation mark is misplaced or never closed ({error}).") from error


def _separator(text: str) -> str:
    """The one that cuts the most lines into the same number of cells. csv.Sniffer is misled by title rows."""
    lines = [re.sub(r'"[^"]*"', "", line) for line in text.split("\n", SAMPLED_LINES)[:SAMPLED_LINES]]

    def evenness(separator: str) -> int:
        return max(cuts * count for cuts, count in Counter(line.count(separator) for line in lines).items())

    return max(SEPARATORS, key=evenness)
