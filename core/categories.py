"""Tables in which some columns hold categories and the others numbers."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .checks import FitError, Floats, Indices, Labels, as_features, unmasked
from .columns import name_columns


def as_table(X: ArrayLike, columns: int | None = None) -> Labels:
    """Return X as a matrix in which numbers, text and truth values keep their types."""
    dtypes = [X.dtype] if isinstance(X, np.ndarray) else np.atleast_1d(getattr(X, "dtypes", "unknown"))
    numeric = all(isinstance(dtype, np.dtype) and dtype.kind in "fiu" for dtype in dtypes)
    table = np.asarray(unmasked(X), dtype=None if numeric else object)
    if table.ndim != 2 or table.shape[1] == 0 or columns not in (None, table.shape[1]):
        as_features(np.zeros(table.shape), columns)  # raises the usual error
    return table


def categorical_columns(table: Labels, listed: Sequence[int | str], names: Sequence[str] | None) -> list[int]:
    """The positions of the columns that are listed, by position or name, or that hold text or truth values."""
    known = [] if names is None else list(names)
    chosen: set[int] = set()
    for entry in listed:
        if isinstance(entry, str) and entry in known:
            chosen.add(known.index(entry))
        elif isinstance(entry, int | np.integer) and not isinstance(entry, bool) and 0 <= entry < table.shape[1]:
            chosen.add(int(entry))
        else:
            raise FitError(f"There is no column {entry!r}. List categorical columns by name, or by position from 0.")
    if table.dtype != object:
        return sorted(chosen)
    return [j for j in range(table.shape[1]) if j in chosen or _holds_categories(table, j, names)]


def numbers_in(table: Labels, categorical: Sequence[int]) -> Floats:
    """The table as numbers, with zeros in the categorical columns so that the others keep their positions."""
    if len(categorical):
        table = table.copy()
        table[:, categorical] = 0
    return as_features(table)


def categories_in(table: Labels, column: int) -> Labels:
    """The column's distinct values, sorted."""
    try:
        return np.array(sorted(_distinct(table, column)), dtype=object)
    except TypeError:
        raise FitError(f"Column {column} mixes text and numbers. Use only text or only numbers in it.") from None


def positions_among(categories: Labels, table: Labels, column: int) -> Indices:
    """Each row's position among the categories. A value that is not among them gets the position after the last."""
    known = {category: position for position, category in enumerate(categories)}
    positions = {value: known.get(value, len(known)) for value in _distinct(table, column)}
    if table.dtype == object:
        return np.fromiter(map(positions.__getitem__, table[:, column].tolist()), np.intp, len(table))
    values = sorted(positions)
    return np.array([positions[value] for value in values], np.intp)[np.searchsorted(values, table[:, column])]


def _distinct(table: Labels, column: int) -> set[Any]:
    values = table[:, column]
    try:
        distinct = set((values if values.dtype == object else np.unique(values)).tolist())
    except TypeError:
        raise FitError(f"Column {column} holds lists or the like. Put one value in each cell.") from None
    if not all(map(_is_value, distinct)):
        row = next(row for row, value in enumerate(values.tolist()) if not _is_value(value))
        raise FitError(f"Row {row}, column {column} is missing or infinite. Drop or fill in such rows.")
    return distinct


def _is_value(value: Hashable) -> bool:
    if isinstance(value, float | np.floating):
        return bool(np.isfinite(value))
    return isinstance(value, str | bytes | int | np.integer | np.bool_)


def _holds_categories(table: Labels, column: int, names: Sequence[str] | None) -> bool:
    types = set(map(type, table[:, column].tolist()))
    if types <= {bool, np.bool_}:
        return True
    if not any(issubclass(kind, str | bytes) for kind in types):
        return False
    distinct = _distinct(table, column)
    words = [value for value in distinct if not _reads_as_number(value)]
    if 0 < len(words) <= len(distinct) / 2:  # more likely a gap in a column of numbers than a category
        raise FitError(
            f"The numbers in {name_columns([column], names)} are mixed with text, such as {min(words, key=str)!r}. "
            "Drop those rows, or list the column as categorical."
        )
    return bool(words)


def _reads_as_number(value: Any) -> bool:
    try:
        float(value)
    except ValueError:
        return False
    return True
