"""Where the table stands among a file's rows: below any title, above any total, beside any row numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from ..limits import MOST_CLASSES, MOST_COLUMNS, MOST_ROWS, TableError, too_many_columns, too_many_rows
from ..table import same_text
from ..wording import counted, quoted
from .numbers import is_missing, is_number, tidy
from .rows import MARGIN, Row, Rows

_ROW_NUMBERS = re.compile(r"|unnamed: 0(\.\d+)?|\.\.\.1|rownames|row\.names")  # as R and pandas head them
_SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average):?")
_SAMPLE = 1000  # rows by which the layout is judged


def find_table(rows: Rows) -> tuple[list[str], list[Row], list[str]]:
    """The columns' names, their cells, and notes on what was passed over."""
    cells, lines = rows.cells, rows.lines
    if not cells:
        raise TableError("The file is empty.")
    sizes = sorted(map(_filled, cells[:_SAMPLE]))
    wide = [size for size in sizes if size > 1]
    if len(wide) <= len(sizes) // 10:
        raise TableError(
            "The table has only one column, and needs a label and a feature. "
            "Separate the columns with commas, semicolons or tabs."
        )
    least = max(2, 0.6 * wide[len(wide) // 2])
    top = next(place for place, row in enumerate(cells) if _filled(row) >= least)
    header, start, notes = _header(rows, top)
    end = _end(cells, start, len(header))
    if end < len(cells):
        notes.append(
            f"From line {lines[end]} on ({quoted(_first(cells[end]))}), a total or a footnote was passed over."
        )
    body = [row for row in cells[start:end] if row != header]  # files joined end to end repeat their header
    if not body:
        raise TableError("The table has column names but no rows.")
    width = max(len(header), Counter(map(len, body)).most_common(1)[0][0])
    if header and len(header) == width - 1 and _has_row_names(body):
        header = ("", *header)  # R's write.table gives the row names no heading
    elif header and len(header) < width and rows.separator:
        width = len(header)
    if header and max(map(len, body)) > width:
        place = next(place for place in range(start, end) if len(cells[place]) > width)
        raise TableError(
            f"Line {lines[place]} has {len(cells[place])} cells, but only {counted(width, 'column')} "
            "have names. Name every column, and put quotation marks around a cell that contains the separator."
        )
    names, columns = _named_columns(header, body)
    if len(body) > MOST_ROWS:
        raise too_many_rows()
    if len(names) > MOST_COLUMNS:
        raise too_many_columns()
    return names, columns, notes


def _header(rows: Rows, top: int) -> tuple[Row, int, list[str]]:
    """The column names, the place of the first row of data, and notes."""
    cells, lines = rows.cells, rows.lines
    below = list(zip_longest(*cells[top + 1 : top + _SAMPLE], fillvalue=""))
    numeric = [j for j, column in enumerate(below) if _mostly_numbers(column[-MARGIN:])]
    if numeric and _is_data(cells[top], below, numeric):
        return (), top, ["The table has no row of column names, so its columns are numbered."]
    start, notes = top + 1, []
    while start < min(len(cells) - 1, MARGIN):
        row, set_apart = cells[start], lines[start] > lines[start - 1] + 1
        worded = [not is_number(cell) for j, cell in enumerate(row) if j in numeric and not is_missing(cell)]
        if numeric and not (all(worded) and len(worded) > len(numeric) / 2):
            break
        fuller = _different(row) > _different(cells[top]) and not any(map(is_number, row))
        as_full = _different(row) == _different(cells[top]) and (set_apart or cells[top][0].startswith("# "))
        if (fuller and (numeric or set_apart)) or (numeric and as_full):
            top, notes = start, []
        elif numeric and (len(worded) > 1 or _filled(row) == 1 or any("(" in cell or "[" in cell for cell in row)):
            notes.append(
                f"Line {lines[start]} ({quoted(_first(row))}) has words above numbers, and was taken for units."
            )
        else:
            break
        start += 1
    return cells[top], start, notes


def _is_data(row: Row, below: Sequence[Row], numeric: Sequence[int]) -> bool:
    """Column names may be numbers too, but they do not recur in their columns as a class does."""
    padded = [*row, *[""] * len(below)]
    if not all(is_number(padded[j]) or is_missing(padded[j]) for j in numeric) or (len(numeric) == 1 and not row[0]):
        return False
    if list(row) == [str(j) for j in range(len(row))]:
        return False
    kinds = [{same_text(cell) for cell in column} for column in below]
    few = [j for j, kind in enumerate(kinds) if len(kind) <= min(MOST_CLASSES, len(below[j]) - 1)]
    return any(same_text(padded[j]) in kinds[j] for j in few if padded[j]) and any(
        is_number(padded[j]) for j in numeric
    )


def _end(cells: Sequence[Row], start: int, width: int) -> int:
    """Where totals and footnotes begin."""
    end = len(cells)
    while end > max(start, len(cells) - MARGIN):
        row = cells[end - 1]
        footnote = len(row) == 1 and width > 1 and not is_number(row[0])
        recurs = any(_first(row) in other for other in cells[start : min(end - 1, _SAMPLE)])
        if recurs or not (footnote or _SUMMARY.fullmatch(same_text(_first(row)))):
            break
        end -= 1
    return end


def _named_columns(header: Row, body: Sequence[Row]) -> tuple[list[str], list[Row]]:
    columns: dict[str, Row] = {}
    leading = bool(header)
    for heading, cells in zip_longest(header, zip_longest(*body, fillvalue=""), fillvalue=""):
        name = tidy(heading)
        if not name and not any(map(str.strip, cells)):
            continue
        leading = leading and bool(_ROW_NUMBERS.fullmatch(name.casefold()))
        if leading and (len(set(cells)) > len(cells) / 2 or all(map(str.isdecimal, cells))):
            continue
        name = first = name or f"Column {len(columns) + 1}"
        copies = 1
        while name in columns:
            copies += 1
            name = f"{first} ({copies})"
        columns[name] = cells or ("",) * len(body)
    if len(columns) < 2:
        raise TableError("Apart from row numbers the table has only one column, and needs a label and a feature.")
    return list(columns), list(columns.values())


def _has_row_names(body: Sequence[Row]) -> bool:
    """Whether the first cells all differ, and are not measurements."""
    firsts = [row[0] for row in body]
    measured = all(map(is_number, firsts[:_SAMPLE])) and not all(map(str.isdecimal, firsts))
    return len(set(firsts)) == len(firsts) and not measured


def _mostly_numbers(cells: Row) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return sum(map(is_number, present)) > len(present) / 2


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _different(row: Row) -> int:
    return len({cell.strip() for cell in row} - {""})


def _first(row: Row) -> str:
    return tidy(next(cell for cell in row if cell.strip()))
