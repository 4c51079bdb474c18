"""Finding the columns that add nothing: constant ones, and linear combinations of earlier ones.

Each column is judged against its own spread, so the verdict does not depend on units.
"""

from collections.abc import Sequence

import numpy as np

from .checks import Floats, Indices
from .moments import centre, factorise

COLLINEAR = 1e-10  # a column is redundant when earlier ones explain all but this share of its variance
ROUNDING = 1e-15  # a spread this small beside the values themselves is rounding error


def usable_columns(
    covariance: Floats, mean: Floats, rows: int, names: Sequence[str] | None
) -> tuple[Indices, tuple[str, ...]]:
    """Return the positions of the columns worth keeping, and notices that name the others."""
    kept = independent_columns(covariance, mean)[: rows - 1]
    notices = left_out(kept, covariance.diagonal(), mean, names)
    if notices and len(kept) == rows - 1:
        notices += (f"{rows} rows have rank at most {rows - 1}, too low for {len(mean)} columns. Add rows.",)
    return kept, notices


def constant_notices(X: Floats, names: Sequence[str] | None) -> tuple[str, ...]:
    """For methods that can use collinear columns, and give a constant one no weight."""
    mean, deviations = centre(X)
    variances = np.einsum("ij,ij->j", deviations, deviations) / len(X)
    return left_out(np.flatnonzero(~is_constant(variances, mean)), variances, mean, names)


def is_constant(variances: Floats, means: Floats) -> np.ndarray:
    """Whether each variance is no more than rounding error."""
    return variances <= _rounding_variance(means)


def cholesky(covariance: Floats, mean: Floats) -> Floats | None:
    """Return L with LLᵀ = covariance, or None if a column is redundant.

    The square of L's j-th diagonal entry is the variance of column j that the earlier columns leave unexplained.
    """
    try:
        factor = factorise(covariance)
    except np.linalg.LinAlgError:
        return None
    unexplained = factor.diagonal(0, -2, -1) ** 2
    return factor if np.count_nonzero(unexplained > _negligible(covariance, mean)) == unexplained.size else None


def independent_columns(covariance: Floats, mean: Floats) -> Indices:
    """Going from left to right, keep each column that the kept ones do not explain."""
    if cholesky(covariance, mean) is not None:
        return np.arange(len(covariance))
    negligible = _negligible(covariance, mean)
    factor = np.zeros_like(covariance)
    kept: list[int] = []
    for column in range(len(covariance)):
        done = factor[: len(kept)]
        unexplained = covariance[column] - done[:, column] @ done
        if unexplained[column] > negligible[column]:
            factor[len(kept)] = unexplained / np.sqrt(unexplained[column])
            kept.append(column)
    return np.array(kept, dtype=np.intp)


def left_out(kept: Indices, variances: Floats, mean: Floats, names: Sequence[str] | None) -> tuple[str, ...]:
    """Notices that say which columns were not kept, and why."""
    if len(kept) == len(variances):
        return ()
    dropped = np.setdiff1d(np.arange(len(variances)), kept)
    constant = is_constant(variances, mean)[dropped]
    reasons = {"constant": dropped[constant], "collinear with earlier columns": dropped[~constant]}
    return tuple(
        f"Left out {name_columns(columns, names)}, which {'is' if len(columns) == 1 else 'are'} {reason}."
        for reason, columns in reasons.items()
        if len(columns)
    )


def name_columns(columns: Sequence[int] | Indices, names: Sequence[str] | None, most: int = 8) -> str:
    """Such as "column 2" (counting from 0) or "columns “age”, “height”"."""
    shown = ", ".join(str(j) if names is None or j >= len(names) else f"“{names[j]}”" for j in columns[:most])
    rest = f" and {len(columns) - most} more" if len(columns) > most else ""
    return f"column{'s' if len(columns) > 1 else ''} {shown}{rest}"


def _rounding_variance(means: Floats) -> Floats:
    return (ROUNDING * means) ** 2 + 1e-300


def _negligible(covariance: Floats, mean: Floats) -> Floats:
    return COLLINEAR * covariance.diagonal(0, -2, -1) + _rounding_variance(mean)
