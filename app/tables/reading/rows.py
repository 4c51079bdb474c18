"""A file's rows, as text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from ..limits import MOST_COLUMNS, MOST_ROWS, TableError, too_many_columns, too_many_rows

Packed = str  # a row or a column as one string, which takes a tenth of the memory of a string for each cell

BETWEEN = "\0"  # packed cells. The readers take it out of the cells themselves
MARGIN = 50  # rows or columns around a table, for titles, row numbers and footnotes


@dataclass
class Rows:
    """The rows that are not blank, each with its line in the file and without empty cells at its end."""

    separator: str = ""  # none in a workbook
    packed: list[Packed] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def fill(self, numbered: Iterable[tuple[int, list[str]]]) -> Self:
        for line, row in numbered:
            while row and not row[-1].strip():
                row.pop()
            if row:
                self.packed.append(BETWEEN.join(row))
                self.lines.append(line)
                if len(row) > MOST_COLUMNS + MARGIN:
                    raise too_many_columns()
                if len(self.packed) > MOST_ROWS + MARGIN:
                    raise too_many_rows()
        return self


def unpack(packed: Packed) -> list[str]:
    return packed.split(BETWEEN)


def unreadable(what: str) -> TableError:
    return TableError(f"The file is {what}. Save it as CSV or xlsx.")
