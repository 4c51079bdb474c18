"""A file's rows, as text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from ..limits import MOST_COLUMNS, MOST_ROWS, TableError, too_many_columns, too_many_rows

Row = tuple[str, ...]  # not a list, which the garbage collector would go through again and again

MARGIN = 50  # rows or columns around a table, for titles, row numbers and footnotes


@dataclass
class Rows:
    """The rows that are not blank, each with its line in the file and without empty cells at its end."""

    separator: str = ""  # none in a workbook
    cells: list[Row] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def fill(self, numbered: Iterable[tuple[int, list[str]]]) -> Self:
        for line, row in numbered:
            while row and not row[-1].strip():
                row.pop()
            if row:
                self.cells.append(tuple(row))
                self.lines.append(line)
                if len(row) > MOST_COLUMNS + MARGIN:
                    raise too_many_columns()
                if len(self.cells) > MOST_ROWS + MARGIN:
                    raise too_many_rows()
        return self


def unreadable(what: str) -> TableError:
    return TableError(f"The file is {what}. Save it as CSV or xlsx.")
