"""Means, sums of squares and distances, arranged for speed.

numpy is slow along a short last axis, such as that of a table with two columns. So these functions work through
narrow tables column by column, and through large ones in blocks that stay in the processor's cache.
"""

from collections.abc import Iterator

import numpy as np

from .checks import Floats, Indices

NARROW = 8  # columns
BLOCK = 2**14  # numbers


def centre(rows: Floats) -> tuple[Floats, Floats]:
    """Return the mean row and each row's deviation from it, for one table or a stack of them."""
    deviations = rows.mT.copy().mT if rows.shape[-1] <= NARROW else rows.copy()
    return _centre_in_place(deviations), deviations


def class_moments(X: Floats, index: Indices, classes: int) -> tuple[Floats, Floats]:
    """Return each class's mean μₖ and scatter matrix Σ (x − μₖ)(x − μₖ)ᵀ, for one table or a stack of them."""
    *stack, _, columns = X.shape
    means = np.empty((*stack, classes, columns))
    scatters = np.empty((*stack, classes, columns, columns))
    for k in range(classes):
        means[..., k, :], deviations = _centre_class(X, index, k)
        scatters[..., k, :, :] = deviations.mT @ deviations
    return means, scatters


def class_moments_by_column(X: Floats, index: Indices, classes: int) -> tuple[Floats, Floats]:
    """Return each class's means and sums of squares: the diagonals of its scatter matrix."""
    means, squares = np.empty((2, classes, X.shape[1]))
    for k in range(classes):
        means[k], deviations = _centre_class(X, index, k)
        squares[k] = np.einsum("ij,ij->j", deviations, deviations)
    return means, squares


def squared_distances(X: Floats, means: Floats, whiteners: Floats) -> Floats:
    """(x − μₖ)ᵀΣₖ⁻¹(x − μₖ) for each row and each k, given the Lₖ⁻¹ with LₖLₖᵀ = Σₖ."""
    distances = np.empty((len(means), len(X)))
    for rows, block in _blocks(X):
        for k in range(len(means)):
            whitened = whiteners[k] @ (block - means[k]).T
            np.einsum("ji,ji->i", whitened, whitened, out=distances[k, rows])
    return distances.T


def standardised_squares(X: Floats, means: Floats, variances: Floats) -> Floats:
    """Σⱼ (xⱼ − μₖⱼ)² / σₖⱼ² for each row and each k."""
    sums, precisions = np.empty((len(means), len(X))), 1 / variances
    for rows, block in _blocks(X):
        for k in range(len(means)):
            gaps = block - means[k]
            gaps *= gaps
            np.matmul(gaps, precisions[k], out=sums[k, rows])
    return sums.T


def factorise(covariance: Floats) -> Floats:
    """The Cholesky factor: the lower triangle L with LLᵀ = covariance."""
    return np.asarray(np.linalg.cholesky(covariance), np.float64)


def invert_factor(factor: Floats) -> Floats:
    """Invert a Cholesky factor. Its transpose needs no row swaps, so columns in unlike units lose no digits."""
    return np.asarray(np.linalg.inv(factor.mT).mT, np.float64)


def log_determinant(factor: Floats) -> Floats:
    """log |LLᵀ| for a Cholesky factor L."""
    return 2 * np.log(factor.diagonal(0, -2, -1)).sum(axis=-1)


def _centre_class(X: Floats, index: Indices, k: int) -> tuple[Floats, Floats]:
    rows = X.take((index == k).nonzero()[0], axis=-2)
    return centre(rows) if X.shape[-1] <= NARROW else (_centre_in_place(rows), rows)


def _centre_in_place(rows: Floats) -> Floats:
    # Measuring from the first row keeps the digits of data far from zero, and leaves a constant column exactly 0.
    first = rows[..., :1, :].copy()
    rows -= first
    count = rows.shape[-2]
    offset = np.ones((1, count)) @ rows / count
    rows -= offset
    return (first + offset)[..., 0, :]


def _blocks(X: Floats) -> Iterator[tuple[slice, Floats]]:
    step = max(BLOCK // X.shape[1], 512)
    for start in range(0, len(X), step):
        rows = slice(start, start + step)
        # A block is used once for each class, so turning it pays for wider tables too.
        yield rows, np.asfortranarray(X[rows]) if X.shape[1] <= 4 * NARROW else X[rows]
