"""Means and sums of squares. Each function takes one table, or a stack of tables along the leading axes."""

import numpy as np

from .checks import Floats, Indices


def centre(rows: Floats) -> tuple[Floats, Floats]:
    """Return the mean row, and each row's deviation from it."""
    # Measuring from the first row keeps the digits of data far from zero, and leaves a constant column exactly 0.
    first = rows[..., :1, :]
    deviations = rows - first
    count = rows.shape[-2]
    offset = np.ones((1, count)) @ deviations / count
    deviations -= offset
    return (first + offset)[..., 0, :], deviations


def class_moments(X: Floats, index: Indices, classes: int) -> tuple[Floats, Floats]:
    """Return each class's mean μₖ and scatter matrix Σ (x − μₖ)(x − μₖ)ᵀ."""
    *stack, _, columns = X.shape
    means = np.empty((*stack, classes, columns))
    scatters = np.empty((*stack, classes, columns, columns))
    for k in range(classes):
        means[..., k, :], deviations = centre(X.compress(index == k, axis=-2))
        scatters[..., k, :, :] = deviations.mT @ deviations
    return means, scatters


def squared_lengths(vectors: Floats) -> Floats:
    """The squared length of each row."""
    return np.einsum("...i,...i->...", vectors, vectors)
