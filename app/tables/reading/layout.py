"""Where the table stands among a file's rows: below any title, above any total, beside any row numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from ..limits import MOST_CLASSES, MOST_COLUMNS, MOST_ROWS, TableError, too_many_columns, too_many_rows
from ..table import same_text
from ..wording import counted, quoted
from .numbers import is_missing, is_number, tidy
from .rows import BETWEEN, MARGIN, Packed, Rows, unpack

Row = Sequence[str]

_ROW_NUMBERS = re.compile(r"|unnamed: 0(\.\d+)?|\.\.\.1|rownames|row\.names")  # as R and pandas head them
_SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average):?")
_SAMPLE = 1000  # rows by which the layout is judged
_BLOCK = 500  # rows unpacked at once


def find_table(rows: Rows) -> tuple[dict[str, Packed], list[str]]:
    """The columns by name, and notes on what was passed over."""
    if not rows.packed:
        raise TableError("The file is empty.")
    sample = [unpack(row) for row in rows.packed[:_SAMPLE]]
    header, start, notes = _header(sample, rows.lines, _below_titles(sample))
    end = _end(rows.packed, sample[start:], start, len(header))
    if end < len(rows.packed):
        opening = quoted(_first(unpack(rows.packed[end])))
        notes.append(f"From line {rows.lines[end]} on ({opening}), a total or a footnote was passed over.")
    repeated = BETWEEN.join(header)  # as in files joined end to end
    body = [row for row in rows.packed[start:end] if row != repeated]
    if not body:
        raise TableError("The table has column names but no rows.")
    if len(body) > MOST_ROWS:
        raise too_many_rows()
    widths = Counter(map(_width, body))
    usual = widths.most_common(1)[0][0]
    if header and len(header) == usual - 1 and _has_row_names(body):
        header = ["", *header]  # R's write.table gives the row names no heading
    named = len(header) if rows.separator else max(len(header), usual)  # in a workbook no cell can slip sideways
    if header and max(widths) > named:
        place = next(place for place in range(start, end) if _width(rows.packed[place]) > named)
        raise TableError(
            f"Line {rows.lines[place]} has {_width(rows.packed[place])} cells, but only {counted(named, 'column')} "
            "have names. Name every column, and put quotation marks around a cell that contains the separator."
        )
    return _named_columns(header, _transposed(body, max(len(header), *widths))), notes


def _below_titles(sample: Sequence[Row]) -> int:
    """The place of the first row that is about as full as most."""
    wide = sorted(size for size in map(_filled, sample) if size > 1)
    if len(wide) <= len(sample) // 10:
        raise TableError(
            "The table has only one column, and needs a label and a feature. "
            "Separate the columns with commas, semicolons or tabs."
        )
    least = max(2, 0.6 * wide[len(wide) // 2])
    return next(place for place, row in enumerate(sample) if _filled(row) >= least)


def _header(cells: Sequence[Row], lines: Sequence[int], top: int) -> tuple[Row, int, list[str]]:
    """The column names, the place of the first row of data, and notes."""
    below = list(zip_longest(*cells[top + 1 :], fillvalue=""))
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


def _end(rows: Sequence[Packed], sample: Sequence[Row], start: int, width: int) -> int:
    """Where totals and footnotes begin. `sample` holds the rows from `start` on."""
    end = len(rows)
    while end > max(start, len(rows) - MARGIN):
        row = unpack(rows[end - 1])
        first = _first(row)
        footnote = len(row) == 1 and width > 1 and not is_number(first)
        recurs = any(first in other for other in sample[: end - 1 - start])
        if recurs or not (footnote or _SUMMARY.fullmatch(same_text(first))):
            break
        end -= 1
    return end


def _transposed(body: Sequence[Packed], width: int) -> list[Packed]:
    blocks = []
    for start in range(0, len(body), _BLOCK):
        rows = body[start : start + _BLOCK]
        cells = unpack(BETWEEN.join(row + BETWEEN * (width - _width(row)) for row in rows))
        blocks.append([BETWEEN.join(cells[j::width]) for j in range(width)])
    return [BETWEEN.join(pieces) for pieces in zip(*blocks, strict=True)]


def _named_columns(header: Row, every: Sequence[Packed]) -> dict[str, Packed]:
    columns: dict[str, Packed] = {}
    leading = bool(header)
    for heading, cells in zip_longest(header, every, fillvalue=""):
        name = tidy(heading)
        if not name and not cells.replace(BETWEEN, "").strip():
            continue
        leading = leading and bool(_ROW_NUMBERS.fullmatch(name.casefold()))
        if leading and _numbers_rows(unpack(cells)):
            continue
        name = first = name or f"Column {len(columns) + 1}"
        copies = 1
        while name in columns:
            copies += 1
            name = f"{first} ({copies})"
        columns[name] = cells
    if len(columns) < 2:
        raise TableError("Apart from row numbers the table has only one column, and needs a label and a feature.")
    if len(columns) > MOST_COLUMNS:
        raise too_many_columns()
    return columns


def _numbers_rows(cells: Row) -> bool:
    return len(set(cells)) > len(cells) / 2 or all(map(str.isdecimal, cells))


def _has_row_names(body: Sequence[Packed]) -> bool:
    """Whether the first cells all differ, and are not measurements."""
    firsts = [row.partition(BETWEEN)[0] for row in body]
    measured = all(map(is_number, firsts[:_SAMPLE])) and not all(map(str.isdecimal, firsts))
    return len(set(firsts)) == len(firsts) and not measured


def _mostly_numbers(cells: Row) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return sum(map(is_number, present)) > len(present) / 2


def _width(row: Packed) -> int:
    return row.count(BETWEEN) + 1


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _different(row: Row) -> int:
    return len({cell.strip() for cell in row} - {""})


def _first(row: Row) -> str:
    return tidy(next(cell for cell in row if cell.strip()))
