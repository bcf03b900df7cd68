"""The cells of an XLSX workbook, as text."""

import datetime as dt
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from rankings.formats.limits import MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE, check_shape
from rankings.formats.problems import BadFile

ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)0*(\d{1,12})["']""")  # of a cell, or with no letters of a row
# A cell with content; the self-closed ones only carry formatting.
CELL_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)0*(\d{1,12})["'](?!(?:\s+[\w:]+="[^"<>]*")*\s*/>)""")
# The format lets a cell or row leave out its address, and so follow the one before.
UNPLACED_CELL = re.compile(rb'<(?:[\w.-]+:)?c(?=[\s/>])(?! r=")')
UNPLACED_ROW = re.compile(rb'<(?:[\w.-]+:)?row(?=[\s/>])(?! r=")')
ROW_END = re.compile(rb"</(?:[\w.-]+:)?row\s*>")
DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def read_sheets(data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    """Each visible sheet's name and rows."""
    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                yield about.name, [[_text(cell) for cell in row] for row in rows]
    except BadFile:
        raise
    except DAMAGE as error:
        raise BadFile(f"The file is not a workbook that can be read ({error}). Save it as XLSX or CSV.") from error


def _check_size(data: bytes) -> None:
    """Measure the workbook before the reader allocates a grid for it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise BadFile(f"Unpacked, the workbook is larger than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB.")
        if "xl/workbook.xml" not in archive.namelist():
            raise BadFile("The file is an archive, but not an XLSX workbook. Save it as XLSX or CSV.")
        rows = cells = 0
        for part in archive.infolist():
            height, width = _extent(archive.read(part))
            rows, cells = rows + height, cells + height * width
            check_shape(rows, width, cells)


def _extent(xml: bytes) -> tuple[int, int]:
    """The rows and columns of a sheet. Where cells have no address, the most that there could be."""
    has_unplaced = UNPLACED_CELL.search(xml)
    height, columns = 0, set()
    for address in (ADDRESS if has_unplaced else CELL_ADDRESS).finditer(xml):
        columns.add(address[1])
        height = max(height, int(address[2]))
    width = max(map(_column_number, columns), default=0)
    if has_unplaced:
        height += UNPLACED_ROW.subn(b"", xml)[1]
        check_shape(height)
        width += max(UNPLACED_CELL.subn(b"", row)[1] for row in ROW_END.split(xml, MAX_ROWS))
    return height, width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:5].upper())))


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, dt.datetime | dt.time):
        return cell.isoformat(timespec="seconds")
    return str(getattr(cell, "value", cell))  # An error cell's value is its code, such as #REF!.
