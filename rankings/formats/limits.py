"""How large a file and its values may be. Ten seasons of Division I basketball are 60,000 rows and 4 MB."""

from rankings.formats.problems import BadFile

MEGABYTE = 1024 * 1024
MAX_BYTES = 25 * MEGABYTE
MAX_UNPACKED_BYTES = 150 * MEGABYTE
MAX_ROWS = 300_000
# Betting sites' result files have some 120 columns.
MAX_COLUMNS = 250
# A workbook is read as a full grid, so one far-off cell costs as much as all those before it.
MAX_CELLS = 6_000_000

FIRST_YEAR, LAST_YEAR = 1800, 2200
NAME_LENGTH = 150


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise BadFile(f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. Split it by season.")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise BadFile(f"The file has more than the limit of {limit:,} {what}.")


def check_shape(rows: int, columns: int = 1, cells: int = 0) -> None:
    check_count(rows, MAX_ROWS, "rows")
    check_count(columns, MAX_COLUMNS, "columns")
    check_count(cells, MAX_CELLS, "cells")
