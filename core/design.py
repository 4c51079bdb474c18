"""The design matrix of a linear model, in coordinates where the features are uncorrelated with variance 1.

That changes no fitted value, and keeps the equations well conditioned whatever the units and the origin.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .checks import Floats
from .columns import cholesky, constant_notices, is_constant, usable_covariance
from .moments import centre, factorise, invert_factor

NEAR, FAR = 1e2, 1e4  # in typical distances from the middle of the data


@dataclass
class Design:
    """For a stack of tables. Coefficients b of the matrix are `b @ to_features` in the original features."""

    centred: Floats  # (samples, 1 + columns, rows), whose first term is the constant 1
    whitener: Floats  # (samples, terms, 1 + columns)
    to_features: Floats  # (samples, terms, 1 + columns)
    notices: tuple[str, ...]

    @cached_property
    def matrix(self) -> Floats:
        """(samples, terms, rows). For a wide table this product costs more than the fit, which can do without."""
        return self.whitener @ self.centred


def whitened(stack: Floats, ridge: float = 0) -> Design | None:
    """The design of every table, or None if one of them has a column that seems redundant."""
    rows, columns = stack.shape[1:]
    if rows <= columns:
        return None
    origin = np.zeros((len(stack), 1 + columns))  # rounding in these means is taken up by the constant term
    origin[:, 1:] = np.ones(rows) @ stack / rows
    centred = _centred(stack, origin)
    moments = cross(centred, centred) / rows
    if ridge:
        offset = moments[:, 1:, 0]
        moments[:, 1:, 1:] += _ridge_share(moments.diagonal(0, 1, 2)[:, 1:] - offset**2, origin[:, 1:], ridge / rows)
    factor = cholesky(moments, origin)
    return None if factor is None else _design(centred, origin, invert_factor(factor), ())


def whitened_with_care(X: Floats, ridge: float = 0, names: Sequence[str] | None = None) -> Design:
    """The design of one table, without its redundant columns.

    A few very distant rows can make columns look collinear. They are pulled in before the columns are judged.
    """
    if ridge and X.shape[1] > len(X):
        return _within_the_span(X, ridge, names)
    middle, distances = _distances(X)
    pulled_in = X if distances.max() <= NEAR else middle + (X - middle) * (NEAR / np.maximum(distances, NEAR))[:, None]
    mean, deviations = centre(pulled_in)
    covariance = deviations.T @ deviations / len(X)
    covariance += _ridge_share(covariance.diagonal(), mean, ridge / len(X))
    kept, notices = usable_covariance(covariance, mean, X.shape[1] + 1 if ridge else len(X), names)
    origin, whitener = np.append(0.0, mean)[None], np.eye(1 + X.shape[1])[np.append(0, 1 + kept)]
    whitener[1:, 1 + kept] = invert_factor(factorise(covariance[np.ix_(kept, kept)]))
    return _design(_centred(X[None], origin), origin, whitener[None], notices)


def cross(a: Floats, b: Floats) -> Floats:
    """a bᵀ for stacks of matrices. For a few long rows, plain dot products are twice as quick as a matrix product."""
    return np.vecdot(a[:, :, None], b[:, None]) if a.shape[1] <= 16 and a.shape[2] > 1000 else a @ b.mT


def has_far_rows(X: Floats) -> bool:
    """Whether some column reaches very far beyond its typical values."""
    median, spread = _typical(X)
    return bool((np.maximum(X.max(axis=0) - median, median - X.min(axis=0)) > FAR * spread).any())


def _within_the_span(X: Floats, ridge: float, names: Sequence[str] | None) -> Design:
    """Penalised slopes lie in the span of the centred rows, so a wide table needs no more terms than rows."""
    mean, deviations = centre(X)
    basis, coordinates = np.linalg.qr(deviations.T)
    design = whitened_with_care(coordinates.T.astype(np.float64), ridge)
    slopes = design.to_features[..., 1:] @ basis.T
    to_features = np.concatenate([design.to_features[..., :1] - slopes @ mean[:, None], slopes], axis=2)
    return Design(design.centred, design.whitener, to_features, constant_notices(X, names))


def _ridge_share(variances: Floats, mean: Floats, ridge_per_row: float) -> Floats:
    """The Hessian is about a quarter of the covariance for each row, and the penalty adds to it."""
    return 4 * ridge_per_row * np.eye(mean.shape[-1]) * ~is_constant(variances, mean)[..., None]


def _centred(stack: Floats, origin: Floats) -> Floats:
    samples, rows, columns = stack.shape
    centred = np.empty((samples, 1 + columns, rows))
    centred[:, 0] = 1
    np.subtract(stack.mT, origin[:, 1:, None], out=centred[:, 1:])
    return centred


def _design(centred: Floats, origin: Floats, whitener: Floats, notices: tuple[str, ...]) -> Design:
    to_features = whitener.copy()
    to_features[..., :1] -= whitener @ origin[..., None]
    return Design(centred, whitener, to_features, notices)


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
