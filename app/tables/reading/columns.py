"""Whether each column holds numbers or categories, and which decimal mark its numbers use."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress

import numpy as np

from ....core.checks import Floats
from ..limits import MOST_CLASSES, UnclearDecimals
from ..table import Column, number_text, same_text
from ..wording import counted, quoted
from .numbers import MARKS, DecimalMark, is_missing, read_number, stands_for_no_number, tidy

_ID_NAME = re.compile(r"(^|[\W_])(?i:id|index|key|uuid)$|[a-z](Id|ID)$|^(?i:id)[\W_]")
_GAPS = frozenset(("", "NA", "?"))


class _Cells:
    """A column's cells, and what they are as numbers with each decimal mark that suits them best."""

    def __init__(self, name: str, cells: Sequence[str]) -> None:
        self.name, self.cells = name, cells
        self.readings = self._bare_readings() or self._careful_readings()

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells)

    @cached_property
    def texts(self) -> dict[str, str]:
        """Each different cell that is not missing, tidied, with the commonest first."""
        return {cell: text for cell, _ in self.counts.most_common() if not is_missing(text := tidy(cell))}

    def looked_up(self, values: Mapping[str, float]) -> Floats:
        every = {**dict.fromkeys(self.counts, np.nan), **values}
        return np.fromiter(map(every.__getitem__, self.cells), float, len(self.cells))

    def _bare_readings(self) -> dict[DecimalMark, Floats]:
        """The quick way, for a column with nothing but bare numbers and the commonest gaps."""
        text = "\n".join(self.cells)
        if "_" in text or ("." in text and "," in text):  # float would take 1_000
            return {}
        mark, other = MARKS[::-1] if "," in text else MARKS
        values = _floats(text.replace(",", ".").split("\n") if mark == "comma" else self.cells)
        if values is None or len(values) != len(self.cells) or np.isinf(values).any():
            return {}
        if "." not in text and "," not in text:
            return dict.fromkeys(MARKS, values)
        clear = any(np.isnan(read_number(cell, other)) for cell in map(tidy, self.cells) if not is_missing(cell))
        return {mark: values} if clear else {}

    def _careful_readings(self) -> dict[DecimalMark, Floats]:
        numbers = {mark: {cell: read_number(text, mark) for cell, text in self.texts.items()} for mark in MARKS}
        read = {mark: sum(self.counts[c] for c, n in numbers[mark].items() if not math.isnan(n)) for mark in MARKS}
        most = max(read.values())
        if most < sum(map(self.counts.__getitem__, self.texts)) / 2:  # text says nothing about the decimal mark
            return dict.fromkeys(MARKS, self.looked_up(numbers["point"]))
        return {mark: self.looked_up(numbers[mark]) for mark in MARKS if read[mark] == most}


def _floats(cells: Sequence[str]) -> Floats | None:
    for attempt in (cells, (cell if cell not in _GAPS else "nan" for cell in cells)):
        with suppress(ValueError):
            return np.fromiter(map(float, attempt), float)
    return None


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
        read.append(_Cells(name, column))
    evident = {mark for column in read if len(column.readings) == 1 for mark in column.readings}
    if decimal is None and len(evident) == 1:
        (decimal,) = evident
    return [_column(column, *_chosen_reading(column, separator, decimal)) for column in read]


def _chosen_reading(column: _Cells, separator: str, decimal: DecimalMark | None) -> tuple[Floats, str]:
    """The numbers, and a note if their reading rests on custom alone."""
    first, *others = column.readings.values()
    unclear = np.flatnonzero(np.abs(first - others[0]) > 0) if others else []
    if decimal in column.readings:
        return column.readings[decimal], ""
    if not len(unclear):
        return first, ""
    example = tidy(column.cells[unclear[0]])
    point, comma = (column.readings[mark][unclear[0]] for mark in MARKS)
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
    name, gaps = column.name, np.isnan(numbers)
    others = column.counts if gaps.all() else Counter(compress(column.cells, gaps.tolist()) if gaps.any() else ())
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
    return _categories(column, note)


def _categories(column: _Cells, note: str) -> Column:
    """Each category is spelt in its commonest way."""
    name, keys = column.name, {cell: same_text(text) for cell, text in column.texts.items()}
    spellings = {keys[cell]: text for cell, text in reversed(column.texts.items())}
    order = sorted(spellings)
    places = {key: place for place, key in enumerate(order)}
    values = column.looked_up({cell: places[key] for cell, key in keys.items()})
    present = int((~np.isnan(values)).sum())
    identifier = len(order) > 0.9 * present and (present >= 6 or bool(_ID_NAME.search(name)))
    return Column(name, values, tuple(spellings[key] for key in order), len(order), note, identifier)


def _numbers_identify(name: str, present: Floats, distinct: Floats) -> bool:
    """Whole numbers that nearly all differ, and are either called an id or count the rows."""
    if len(distinct) <= 0.9 * len(present) or (distinct % 1).any():
        return False
    counts_rows = len(present) >= 20 and distinct[-1] - distinct[0] + 1 == len(distinct) == len(present)
    return bool(counts_rows or _ID_NAME.search(name))
