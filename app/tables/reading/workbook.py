"""The rows of an xlsx workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..limits import MOST_CELLS, MOST_UNPACKED_BYTES, TableError
from ..table import number_text
from ..wording import quoted
from .rows import BETWEEN, MARGIN, Rows, unreadable

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>""")


def workbook_rows(data: bytes) -> Rows:
    """The first visible sheet with a table on it; if all are tiny, the largest."""
    try:
        _check_workbook(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]
        best = Rows()
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            cells = sheet.iter_rows() if sheet.height else ()
            rows = Rows().fill((line, _as_text(row)) for line, row in enumerate(cells, 1))
            rows.notes += [f"The table is from the sheet {quoted(name)}."] * (len(names) > 1)
            best = max(best, rows, key=_table_rows)
            if _table_rows(best) >= 10:
                break
        return best
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise unreadable("in another format than xlsx, such as ods or zip, or is a damaged workbook") from None


def _table_rows(rows: Rows) -> int:
    return sum(BETWEEN in row for row in rows.packed[:MARGIN])


def _as_text(row: Sequence[object]) -> list[str]:
    return [number_text(cell) if isinstance(cell, float) else str(cell).replace(BETWEEN, "") for cell in row]


def _check_workbook(data: bytes) -> None:
    """The reader holds every cell of the rectangle that a sheet spans, so a small file could fill the memory.

    It would read xls and ods too, but unpacks all their sheets on opening, before their size can be known.
    """
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "xl/workbook.xml" not in archive.namelist():
        raise zipfile.BadZipFile
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise TableError(
            f"The workbook unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MB. Save one sheet as CSV."
        )
    for part in archive.infolist():
        with archive.open(part) as content:
            width = height = 0
            while block := content.read(1 << 20):
                if places := _FILLED_CELL.findall(block):
                    width = max(width, *map(_column_number, {letters for letters, _ in places}))
                    height = max(height, *(int(row[:9]) for row in {row for _, row in places}))
                if width * height > MOST_CELLS:
                    raise TableError(
                        f"A sheet spans {height:,} rows and {width:,} columns, more than the limit of "
                        f"{MOST_CELLS:,} cells. Delete any stray cells, or save the table as CSV."
                    )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[:4])))
