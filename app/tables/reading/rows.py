"""A file's rows, as text. Libraries do the decoding and the parsing."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import chardet
import clevercsv
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..limits import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    TableError,
    too_many_columns,
    too_many_rows,
)
from ..table import number_text
from ..wording import quoted

MARGIN = 50  # rows or columns around a table, for titles, row numbers and footnotes
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"]
ENCODINGS += ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]
SAVE_AGAIN = "Save it as CSV or xlsx."

_WORDS = re.compile(rb"[^\d,;\t\r\n.]+")
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>""")


@dataclass
class Rows:
    """The rows that are not blank, each with its line in the file and without empty cells at its end."""

    separator: str = ""  # none in a workbook
    cells: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def fill(self, numbered: Iterable[tuple[int, list[str]]]) -> "Rows":
        for line, row in numbered:
            while row and not row[-1].strip():
                row.pop()
            if row:
                self.cells.append(row)
                self.lines.append(line)
                if len(row) > MOST_COLUMNS + MARGIN:
                    raise too_many_columns()
                if len(self.cells) > MOST_ROWS + MARGIN:
                    raise too_many_rows()
        return self


def read_rows(data: bytes) -> Rows:
    return _workbook_rows(data) if data.startswith(b"PK\x03\x04") else _text_rows(data)


def _text_rows(data: bytes) -> Rows:
    words = b" ".join(dict.fromkeys(_WORDS.findall(data)))  # digits would drown them
    encoding = chardet.detect(words, max_bytes=len(words) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise TableError(f"The file is neither text nor an xlsx workbook that opens without a password. {SAVE_AGAIN}")
    text = data.decode(encoding, errors="replace").replace("\0", "")
    sample = "\n".join(text[:20_000].splitlines()[:100])
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=[",", ";", "\t", "|"]) if sample.strip() else None
    separator = (dialect and dialect.delimiter) or ","
    return Rows(separator).fill(_records(text, separator))


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """A blank line is added at the end. If it goes missing, an unclosed quotation mark has swallowed it."""
    reader = csv.reader(io.StringIO(text + "\n\n", newline=""), delimiter=separator, skipinitialspace=True)
    row, start, end = [], 0, 0
    try:
        for row in reader:
            start, end = end + 1, reader.line_num
            yield start, row[:]
    except csv.Error:
        row, start = [""], end + 1
    if row:
        raise TableError(f"A cell on line {start} does not end. Check that line's quotation marks.")


def _workbook_rows(data: bytes) -> Rows:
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
        raise TableError(f"The file is a damaged workbook or some other archive. {SAVE_AGAIN}") from None


def _table_rows(rows: Rows) -> int:
    return sum(len(row) > 1 for row in rows.cells[:MARGIN])


def _as_text(row: Sequence[object]) -> list[str]:
    return [number_text(cell) if isinstance(cell, float) else str(cell) for cell in row]


def _check_workbook(data: bytes) -> None:
    """The reader holds every cell of the rectangle that a sheet spans, so a small file could fill the memory."""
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
