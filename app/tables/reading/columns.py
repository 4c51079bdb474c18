"""Whether each column holds numbers or categories, and which decimal mark its numbers use."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ....core.checks import Floats
from ..limits import MOST_CLASSES, UnclearDecimals
from ..table import Column, number_text, same_text
from ..wording import counted, quoted
from .numbers import MARKS, DecimalMark, is_missing, read_number, stands_for_no_number, tidy

_ID_NAME = re.compile(r"(^|[\W_])(?i:id|index|key|uuid)$|[a-z](Id|ID)$|^(?i:id)[\W_]")
_GAPS = frozenset(("", "NA", "?"))


@dataclass
class _Cells:
    """A column's cells, and what they are as numbers with each decimal mark that suits them best."""

    name: str
    cells: Sequence[str]
    readings: dict[DecimalMark, Floats]

    @property
    def unclear(self) -> list[int]:
        """The rows whose value depends on which of the two marks is meant."""
        first, last = (list(self.readings.values())[end] for end in (0, -1))
        return np.flatnonzero((first != last) & ~(np.isnan(first) & np.isnan(last))).tolist()


def typed_columns(
    names: Sequence[str],
    cells: Sequence[Sequence[str]],
    separator: str,
    decimal: DecimalMark | None,
    progress: Callable[[float], None],
) -> list[Column]:
    read = []
    for name, column in zip(names, cells, strict=True):
        progress(len(read) / len(names))
        read.append(_Cells(name, column, _readings(column)))
    evident = {mark for column in read if len(column.readings) == 1 for mark in column.readings}
    if decimal is None and len(evident) == 1:
        (decimal,) = evident
    return [_column(column, *_chosen_reading(column, separator, decimal)) for column in read]


def _readings(cells: Sequence[str]) -> dict[DecimalMark, Floats]:
    for mark in MARKS:
        if (values := _plain_numbers(cells, mark)) is not None:
            if (values == np.trunc(values))[~np.isnan(values)].all() and not any("." in c or "," in c for c in cells):
                return dict.fromkeys(MARKS, values)
            other = MARKS[mark == "point"]
            if any(np.isnan(read_number(cell, other)) for cell in map(tidy, cells) if not is_missing(cell)):
                return {mark: values}
    distinct = {cell: tidy(cell) for cell in set(cells)}
    readings: dict[DecimalMark, Floats] = {}
    for mark in MARKS:
        numbers = {cell: read_number(text, mark) for cell, text in distinct.items()}
        readings[mark] = np.fromiter(map(numbers.__getitem__, cells), float, len(cells))
    gaps = {mark: np.isnan(values).sum() for mark, values in readings.items()}
    if len(cells) - min(gaps.values()) < sum(not is_missing(cell) for cell in cells[:1000]) / 2:
        return dict.fromkeys(MARKS, readings["point"])  # text says nothing about the table's decimal mark
    return {mark: values for mark, values in readings.items() if gaps[mark] == min(gaps.values())}


def _plain_numbers(cells: Sequence[str], mark: DecimalMark) -> Floats | None:
    """The quick way, for a column with nothing but bare numbers and the commonest gaps."""
    if not _GAPS.isdisjoint(cells):
        cells = ["nan" if cell in _GAPS else cell for cell in cells]
    text = "|".join(cells)
    if "_" in text or (mark == "comma" and "." in text):  # float would take these
        return None
    try:
        values = np.fromiter(map(float, cells if mark == "point" else text.replace(",", ".").split("|")), float)
    except ValueError:
        return None
    return values if len(values) == len(cells) and not np.isinf(values).any() else None


def _chosen_reading(column: _Cells, separator: str, decimal: DecimalMark | None) -> tuple[Floats, str]:
    """The numbers, and a note if their reading rests on custom alone."""
    unclear = column.unclear
    if not unclear:
        return next(iter(column.readings.values())), ""
    if decimal:
        return column.readings[decimal], ""
    example = tidy(column.cells[unclear[0]])
    point, comma = (column.readings[mark][unclear[0]] for mark in MARKS)
    if np.isnan(point + comma):  # the column mixes 1.5 with 1,5
        return np.fmax(*column.readings.values()), ""
    if "." in example and separator != ";":
        return column.readings["point"], ""
    if "," in example and separator in (",", ";"):
        values = column.readings["point" if separator == "," else "comma"]
        return values, f"In {quoted(column.name)}, {quoted(example)} was read as {number_text(values[unclear[0]])}."
    raise UnclearDecimals(
        f"In {quoted(column.name)}, {quoted(example)} is {number_text(point)} with a decimal point and "
        f"{number_text(comma)} with a decimal comma, and nothing in the table says which is meant."
    )


def _column(column: _Cells, numbers: Floats, note: str) -> Column:
    name, cells, gaps = column.name, column.cells, np.isnan(numbers)
    others = Counter(cells[row] for row in np.flatnonzero(gaps).tolist())
    texts = {cell: text for cell in others if not is_missing(text := tidy(cell))}
    words = [cell for cell, text in texts.items() if not stands_for_no_number(text)]
    present, worded = numbers[~gaps], sum(others[cell] for cell in words)
    distinct = np.unique(present)
    measured = len(distinct) > MOST_CLASSES or (distinct % 1).any()
    stray = worded <= max(1, len(present) / 10) if measured else worded == 1 and len(distinct) > 2
    if not texts or (len(present) and (not words or stray)):
        if words:
            cause = f"{counted(worded, 'cell')} with no number, such as {quoted(texts[words[0]])}"
            note = f"{quoted(name)} has {cause}: taken as missing. {note}".strip()
        return Column(name, numbers, None, len(distinct), note, _numbers_identify(name, present, distinct))
    if len(present) > worded:
        note = f"{quoted(name)} mixes numbers with text such as {quoted(texts[words[0]])}, so it is read as categories."
    return _categories(name, cells, note)


def _categories(name: str, cells: Sequence[str], note: str) -> Column:
    """Each category is spelt in its commonest way."""
    keys: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for cell, _ in Counter(cells).most_common():
        if not is_missing(text := tidy(cell)):
            keys[cell] = same_text(text)
            spellings.setdefault(keys[cell], text)
    order = sorted(spellings)
    places = dict(zip(order, range(len(order)), strict=True))
    values = np.array([places[keys[cell]] if cell in keys else np.nan for cell in cells], dtype=float)
    present = int((~np.isnan(values)).sum())
    identifier = len(order) > 0.9 * present and (present >= 6 or bool(_ID_NAME.search(name)))
    return Column(name, values, tuple(spellings[key] for key in order), len(order), note, identifier)


def _numbers_identify(name: str, present: Floats, distinct: Floats) -> bool:
    """Whole numbers that nearly all differ, and are either called an id or count the rows."""
    if len(distinct) <= 0.9 * len(present) or (distinct % 1).any():
        return False
    counts_rows = len(present) >= 20 and distinct[-1] - distinct[0] + 1 == len(distinct) == len(present)
    return bool(counts_rows or _ID_NAME.search(name))
