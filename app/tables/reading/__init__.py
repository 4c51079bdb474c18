"""From a file's bytes to a table: its rows of text, then where the table stands in them, then each column's type."""

from collections.abc import Callable

from ..limits import check_size
from ..table import DataTable, DecimalMark
from .columns import typed_columns
from .layout import find_table
from .rows import Rows


def read_table(
    data: bytes,
    decimal: DecimalMark | None = None,
    progress: Callable[[float, str], None] = lambda *_: None,
    like: DataTable | None = None,
) -> DataTable:
    """Read CSV, TSV or xlsx. `decimal` settles numbers such as 1.234, where the table itself does not.

    A test table is read `like` its training table, since its own few rows could suggest another reading.
    """
    check_size(len(data))
    progress(0, "Reading the rows")
    rows = _rows(data)
    cells, notes = find_table(rows)
    rows.packed.clear()
    columns = typed_columns(cells, rows.separator, decimal, lambda done: progress(0.4 + 0.6 * done, "Reading"), like)
    return DataTable(columns, (*rows.notes, *notes), rows.separator)


def _rows(data: bytes) -> Rows:
    """Each kind of file loads its own libraries alone."""
    if data.startswith(b"PK\x03\x04"):
        from .workbook import workbook_rows

        return workbook_rows(data)
    from .text import text_rows

    return text_rows(data)
