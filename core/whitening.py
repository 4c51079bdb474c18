"""Turning a regression's columns into uncorrelated ones with variance 1, without those that are redundant."""

from collections.abc import Sequence

import numpy as np

from .checks import Floats, Indices
from .columns import FAINT, columns_beyond_rounding, independent_columns, is_constant, left_out, rounding_variance
from .moments import centre, factorise, invert_factor


def whitening(X: Floats, names: Sequence[str] | None, penalty: float = 0) -> tuple[Floats, Floats, tuple[str, ...]]:
    """Return the mean row, a line of weights for each new column, and notices that name the columns left out.

    The `penalty` is added to the variance of every column that varies.
    """
    (rows, columns), (mean, deviations) = X.shape, centre(X)
    covariance = deviations.T @ deviations / rows
    added = penalty * ~is_constant(covariance.diagonal(), mean)
    covariance += np.diag(added)
    most = columns if penalty else min(columns, rows - 1)
    kept = independent_columns(covariance, mean)[:most]
    whitener = _whitener(covariance, kept)
    if len(kept) < most:
        # Sums of squares lose half the digits. What the kept columns leave of the others shows better in the rows.
        others, inverse = np.delete(np.arange(columns), kept), whitener.T @ whitener
        rest = np.eye(columns)[others] - covariance[others] @ inverse
        rest -= (rest @ deviations.T @ deviations / rows + rest * added) @ inverse
        residuals = deviations @ rest.T
        faint = residuals.T @ residuals / rows + rest * added @ rest.T
        rounding = FAINT * covariance.diagonal()[others] + rest**2 @ rounding_variance(mean)
        more = columns_beyond_rounding(faint, rounding)[: most - len(kept)]
        kept, whitener = np.append(kept, others[more]), np.vstack([whitener, _whitener(faint, more) @ rest])
    notices = left_out(kept, covariance.diagonal(), mean, names)
    if notices and len(kept) == rows - 1 and not penalty:
        notices += (f"{rows} rows have rank at most {rows - 1}, too low for {columns} columns. Add rows.",)
    return mean, whitener, notices


def _whitener(covariance: Floats, kept: Indices) -> Floats:
    whitener = np.zeros((len(kept), len(covariance)))
    whitener[:, kept] = invert_factor(factorise(covariance[kept[:, None], kept]))
    return whitener
