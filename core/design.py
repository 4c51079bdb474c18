"""The design matrix of a linear model, in coordinates where the features are uncorrelated with variance 1.

That changes no fitted value, and keeps the equations well conditioned whatever the units and the origin.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .checks import Floats
from .columns import cholesky, is_constant, left_out, usable_covariance
from .moments import centre, invert_factor

NEAR, FAR = 1e2, 1e4  # in typical distances from the middle of the data


class Design(NamedTuple):
    """For a stack of tables. Coefficients b of the matrix are `b @ to_features` in the original features."""

    matrix: Floats  # (samples, terms, rows), whose first term is the constant 1
    to_features: Floats  # (samples, terms, 1 + columns)
    notices: tuple[str, ...]


def whitened(stack: Floats, ridge: float = 0) -> Design | None:
    """The design of every table, or None if one of them has a column that seems redundant."""
    if stack.shape[1] <= stack.shape[2]:
        return None
    mean, deviations, covariance = _moments(stack, ridge)
    factor = cholesky(covariance, mean)
    return None if factor is None else _design(deviations, mean, invert_factor(factor), ())


def whitened_with_care(X: Floats, ridge: float = 0, names: Sequence[str] | None = None) -> Design:
    """The design of one table, without its redundant columns.

    A few very distant rows can make columns look collinear. They are pulled in before the columns are judged.
    """
    if ridge and X.shape[1] > len(X):
        return _within_the_span(X, ridge, names)
    middle, distances = _distances(X)
    pulled_in = X if distances.max() <= NEAR else middle + (X - middle) * (NEAR / np.maximum(distances, NEAR))[:, None]
    mean, _, covariance = _moments(pulled_in, ridge)
    kept, notices = usable_covariance(covariance, mean, X.shape[1] + 1 if ridge else len(X), names)
    whitener = np.zeros((1, len(kept), X.shape[1]))
    whitener[0][:, kept] = invert_factor(np.linalg.cholesky(covariance[np.ix_(kept, kept)]).astype(np.float64))
    return _design((X - mean)[None], mean[None], whitener, notices)


def has_far_rows(X: Floats) -> bool:
    """Whether some column reaches very far beyond its typical values."""
    median, spread = _typical(X)
    return bool((np.maximum(X.max(axis=0) - median, median - X.min(axis=0)) > FAR * spread).any())


def constant_notices(X: Floats, names: Sequence[str] | None) -> tuple[str, ...]:
    """For methods that can use collinear columns, and give a constant one no weight."""
    mean, deviations = centre(X)
    variances = np.einsum("ij,ij->j", deviations, deviations) / len(X)
    return left_out(np.flatnonzero(~is_constant(variances, mean)), variances, mean, names)


def _within_the_span(X: Floats, ridge: float, names: Sequence[str] | None) -> Design:
    """Penalised slopes lie in the span of the centred rows, so a wide table needs no more terms than rows."""
    mean, deviations = centre(X)
    basis, coordinates = np.linalg.qr(deviations.T)
    matrix, to_coordinates, _ = whitened_with_care(coordinates.T.astype(np.float64), ridge)
    slopes = to_coordinates[..., 1:] @ basis.T
    to_features = np.concatenate([to_coordinates[..., :1] - slopes @ mean[:, None], slopes], axis=2)
    return Design(matrix, to_features, constant_notices(X, names))


def _moments(tables: Floats, ridge: float) -> tuple[Floats, Floats, Floats]:
    rows, columns = tables.shape[-2:]
    mean, deviations = centre(tables)
    covariance = deviations.mT @ deviations / rows
    if ridge:  # the Hessian is about rows / 4 times the covariance, and the penalty adds to it
        varies = ~is_constant(covariance.diagonal(0, -2, -1), mean)
        covariance += 4 * ridge / rows * np.eye(columns) * varies[..., None]
    return mean, deviations, covariance


def _design(deviations: Floats, mean: Floats, whitener: Floats, notices: tuple[str, ...]) -> Design:
    samples, kept, columns = whitener.shape
    matrix = np.empty((samples, 1 + kept, deviations.shape[1]))
    matrix[:, 0] = 1
    np.matmul(whitener, deviations.mT, out=matrix[:, 1:])
    to_features = np.zeros((samples, 1 + kept, 1 + columns))
    to_features[:, 0, 0] = 1
    to_features[:, 1:, 1:] = whitener
    to_features[:, 1:, :1] = -whitener @ mean[..., None]
    return Design(matrix, to_features, notices)


def _typical(X: Floats) -> tuple[Floats, Floats]:
    """Each column's median, and the median of the non-zero distances from it, in a few hundred of the rows."""
    some = np.sort(X[:: 1 + len(X) // 400], axis=0)
    median = some[len(some) // 2]
    gaps = np.sort(np.abs(some - median), axis=0)
    spread = gaps[((gaps == 0).sum(axis=0) + len(gaps) - 1) // 2, np.arange(X.shape[1])]
    return median, np.where(spread > 0, spread, np.inf)


def _distances(X: Floats) -> tuple[Floats, Floats]:
    """The most central row, and each row's distance from the middle. Moving towards a row keeps collinearity."""
    median, spread = _typical(X)
    distances = (np.abs(X - median) / spread).max(axis=1)
    return X[distances.argmin()], distances
