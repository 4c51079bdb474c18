"""LDA refitted without each fold, all folds at once, for simulations that cross-validate many samples."""

import numpy as np

from .checks import FitError, Floats, Indices
from .classifier import winners
from .counts import as_count


def lda_fold_error(X: Floats, y: Indices, fold: Indices, keep: int | None = None) -> float:
    """The error over the held-out rows of `LDA()`, or with `keep` of `Pipeline(Screening(keep), LDA())`.

    `y` and `fold` count from 0, and a row whose fold is −1 is never held out. Each fold's sums of squares are the
    whole table's less the fold's own. Unlike `cross_validate`, this does not look for redundant columns.
    """
    X, classes = X - X.mean(axis=0), y.max() + 1
    held = fold == np.arange(fold.max() + 1)[:, None]
    members = ~held[:, None] & (y == np.arange(classes)[:, None])  # by fold, class and row
    counts, width = members.sum(axis=2), as_count(keep or X.shape[1], "number of columns", most=X.shape[1])
    rows = counts.sum(axis=1)
    if counts.min() < 1 or rows.min() - classes < width:
        raise FitError(f"{rows.min()} training rows are too few for {width} columns. Add rows or use fewer columns.")
    means = (members.reshape(-1, len(X)) @ X).reshape(*counts.shape, -1) / counts[..., None]

    order = np.argsort(~held, axis=1, kind="stable")[:, : held.sum(axis=1).max()]  # each fold's rows, then padding
    is_test = np.take_along_axis(held, order, axis=1)
    tests, squares = X[order] * is_test[..., None], X.T @ X
    if keep is not None:
        chosen = _best_columns(means, counts, squares.diagonal() - (tests**2).sum(axis=1), keep)[:, None]
        means, tests = np.take_along_axis(means, chosen, axis=2), np.take_along_axis(tests, chosen, axis=2)
        squares = squares.take(chosen.mT * len(squares) + chosen)

    explained = np.concatenate([tests, np.sqrt(counts)[..., None] * means], axis=1)
    try:
        weights = np.linalg.solve(squares - explained.mT @ explained, means.mT) * (rows - classes)[:, None, None]
    except np.linalg.LinAlgError:
        raise FitError("A column has no spread of its own within the classes. Leave it out.") from None
    offsets = np.log(counts) - np.vecdot(means, weights.mT) / 2
    return float((winners(tests @ weights + offsets[:, None]) != y[order])[is_test].mean())


def _best_columns(means: Floats, counts: Indices, squares: Floats, keep: int) -> Indices:
    """For each fold, the columns in which the class means explain the largest share of the variance."""
    weighted = counts[..., None] * means
    centring = weighted.sum(axis=1) ** 2 / counts.sum(axis=1, keepdims=True)
    share = ((weighted * means).sum(axis=1) - centring) / (squares - centring)
    return np.argpartition(-share, keep - 1, axis=1)[:, :keep]
