"""What every method asks of its input, and the error raised when it is not met."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Indices = NDArray[np.intp]
Labels = NDArray[Any]

LARGEST = 1e100  # beyond this, or within its reciprocal of zero, sums of squares leave the range of floating point


class FitError(ValueError):
    """The data or settings do not allow a result. The message names the cause and a remedy."""


def as_features(X: ArrayLike, columns: int | None = None) -> Floats:
    """Return X as a finite matrix with one row for each case, and `columns` columns if that is given."""
    try:
        matrix = _as_floats(X)
    except (TypeError, ValueError, OverflowError) as error:
        raise FitError(f"The features must be a table of numbers ({error}). Code text columns as numbers.") from None
    if matrix.ndim != 2 or matrix.shape[1] == 0:
        raise FitError(
            f"The features must have one row for each case and at least one column, not shape {matrix.shape}. "
            "For a single feature, pass x.reshape(-1, 1)."
        )
    if columns is not None and matrix.shape[1] != columns:
        raise FitError(f"The model was fitted on {columns} columns but got {matrix.shape[1]}. Pass the same columns.")
    values = matrix.ravel("K")
    if 1 / LARGEST < np.vdot(values, values) < LARGEST:  # one quick pass clears nearly every table
        return matrix
    largest = np.abs(values).max(initial=0)
    if not largest <= LARGEST:
        row, column = np.argwhere(~(np.abs(matrix) <= LARGEST))[0]
        if np.isfinite(matrix[row, column]):
            raise FitError(f"Row {row}, column {column} is beyond ±{LARGEST:g}. Check the value, or change its units.")
        raise FitError(f"Row {row}, column {column} is missing or infinite. Drop or fill in such rows.")
    if columns is None and 0 < largest < 1 / LARGEST:
        raise FitError(f"Every value is within {1 / LARGEST:g} of zero. Change the units of the features.")
    return matrix


def _as_floats(values: ArrayLike) -> Floats:
    """numpy alone would drop an imaginary part, and uncover a masked value."""
    if getattr(getattr(values, "dtype", None), "kind", "") == "c":
        raise TypeError("some are complex")
    return np.asarray(unmasked(values), dtype=np.float64)


def unmasked(values: ArrayLike) -> ArrayLike:
    """The values, with NaN for any that a masked array hides."""
    if isinstance(values, np.ndarray) and (mask := getattr(values, "mask", None)) is not None and mask.any():
        return np.where(mask, np.nan, values.astype(object))
    return values


def as_labels(y: ArrayLike) -> Labels:
    """Return y as an array, without letting numpy turn a NaN or a number among text into text."""
    try:
        labels = np.asarray(unmasked(y))
    except ValueError:
        raise FitError("Some labels are lists or the like. Give one label for each row.") from None
    if labels.dtype.kind == "U" and isinstance(y, list | tuple) and not all(isinstance(label, str) for label in y):
        return np.array(y, dtype=object)
    return labels


def as_classes(y: ArrayLike, rows: int) -> tuple[Labels, Indices]:
    """Return the sorted classes, and each row's position among them."""
    labels = as_labels(y)
    if labels.shape != (rows,):
        raise FitError(f"There are {rows} rows but the labels have shape {labels.shape}. Give one label for each row.")
    if labels.dtype.kind in "fO" and (labels != labels).any():
        raise FitError(f"The label of row {np.argmax(labels != labels)} is missing. Drop the rows without a label.")
    try:
        classes, index = _sort_out(labels)
    except TypeError:
        raise FitError("The labels are of mixed types or some are missing. Use only text or only numbers.") from None
    if len(classes) < 2:
        raise FitError("The rows hold fewer than two classes. Add rows of another class.")
    return classes, index


def _sort_out(labels: Labels) -> tuple[Labels, Indices]:
    """The same as np.unique with its inverse, without sorting every row where that can be avoided."""
    if labels.dtype.kind in "iub" and labels.astype(np.uint64).max(initial=0) < 1024:  # a negative one wraps round
        codes = labels.astype(np.intp)
        present = np.bincount(codes).nonzero()[0]
        if len(present) and present[-1] >= len(present):
            codes = present.searchsorted(codes)
        return present.astype(labels.dtype), codes
    if labels.dtype.kind == "O":
        values = labels.tolist()
        positions = {label: position for position, label in enumerate(sorted(set(values)))}
        return np.fromiter(positions, object), np.fromiter(map(positions.__getitem__, values), np.intp, len(values))
    if labels.dtype.kind == "U" and len(labels) > 1000:
        classes = np.unique(labels[::17])
        index = classes.searchsorted(labels)
        if (classes.take(index, mode="clip") == labels).all():
            return classes, index
    return np.unique(labels, return_inverse=True)


def as_indicators(y: ArrayLike, rows: int) -> tuple[Labels, Floats]:
    """Return the sorted classes, and for each a row that is 1 for its members and 0 for the others."""
    classes, index = as_classes(y, rows)
    return classes, (index == np.arange(len(classes))[:, None]).astype(np.float64)


def as_shares(values: ArrayLike, count: int, name: str = "priors") -> Floats:
    """Return `count` positive numbers that add up to 1."""
    shares = as_numbers(values, name)
    if shares.shape != (count,):
        raise FitError(f"The {name} must be a list of {count} numbers, not {shares.tolist()}. Give one for each.")
    if shares.min() <= 0 or abs(shares.sum() - 1) > 1e-5:
        raise FitError(f"The {name} must be positive and add up to 1, unlike {shares.tolist()}. Rescale them.")
    return shares / shares.sum()


def as_priors(priors: ArrayLike | None, counts: Indices) -> Floats:
    """Return the priors given, or else each class's share of the rows."""
    return counts / counts.sum() if priors is None else as_shares(priors, len(counts))


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Return a setting as an array of finite numbers."""
    try:
        numbers = _as_floats(values).copy()
    except (TypeError, ValueError, OverflowError):
        raise FitError(f"The {name} must be given in numbers, not as {values!r}.") from None
    if not np.isfinite(numbers).all():
        raise FitError(f"A value in the {name} is missing or infinite. Give finite numbers.")
    return numbers


def as_setting(value: float, name: str, lowest: float, highest: float) -> float:
    """Return one number that lies within its bounds."""
    if not (isinstance(value, int | float | np.integer | np.floating) and lowest <= value <= highest):
        raise FitError(f"The {name} cannot be {value!r}. Choose a number from {lowest:g} to {highest:g}.")
    return float(value)


def as_samples(samples: ArrayLike) -> Floats:
    """Return a stack of equally shaped tables, indexed by sample, row and column."""
    stack = as_numbers(samples, "samples")
    if stack.ndim != 3:
        raise FitError(f"The samples must have shape (samples, rows, columns), not {stack.shape}. Stack the tables.")
    as_features(stack.reshape(stack.shape[0] * stack.shape[1], stack.shape[2]))
    return stack
