"""Finding the logistic estimates quickly: for one table, a stack of tables, or every table with one row left out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .checks import FitError, Floats, Indices
from .design import Design, has_far_rows, whitened, whitened_with_care
from .lbfgs import lbfgs
from .likelihood import Likelihood, Problem
from .newton import PERFECT, Solution, newton
from .separation import is_separated

STACK = 1 << 17  # numbers in the designs that are fitted side by side


@dataclass
class Fit:
    """One sample's solution. Whatever needs a further Hessian waits until it is asked for."""

    solution: Solution
    problem: Problem
    sample: int

    @property
    def likelihood(self) -> Likelihood:
        return self.problem.likelihood.keep(slice(self.sample, self.sample + 1))

    @property
    def notices(self) -> tuple[str, ...]:
        return self.problem.design.notices

    @property
    def estimates(self) -> Floats:
        return self.solution.path[-1] @ self.problem.design.to_features[self.sample]

    @property
    def path(self) -> Floats:
        return np.array(self.solution.path) @ self.problem.design.to_features[self.sample]

    @cached_property
    def separated(self) -> bool:
        if self.solution.separated is not None or self.problem.ridge:
            return bool(self.solution.separated)
        return is_separated(self.problem, self.solution.path[-1])

    @cached_property
    def standard_errors(self) -> Floats:
        to_features = self.problem.design.to_features[self.sample]
        later, terms = self.solution.path[-1].shape
        covariance = np.linalg.inv(self._hessian()).reshape(later, terms, later, terms)
        variances = np.array([(covariance[k, :, k] @ to_features * to_features).sum(axis=0) for k in range(later)])
        return np.sqrt(np.where(variances > 0, variances, np.inf))

    @cached_property
    def degrees_of_freedom(self) -> float:
        count, penalty = self.solution.path[-1].size, self.likelihood.penalty
        return count if penalty is None else count - float(np.linalg.solve(self._hessian(), penalty[0]).trace())

    def _hessian(self) -> Floats:
        return self.likelihood.at(self.solution.path[-1][None])[2][0]


def fit_table(X: Floats, index: Indices, classes: int, ridge: float, names: Sequence[str] | None = None) -> Fit:
    large = _is_large(len(X), X.shape[1], classes)
    design = whitened(X[None], ridge)
    # The gradient alone cannot see past far rows.
    if design is not None and not (large and has_far_rows(design.centred[0, 1:].T)):
        fit = _solve(design, index, classes, ridge, large)[0]
        if not _needs_care(fit, X):
            return fit
    design = whitened_with_care(X, ridge, names)
    far = has_far_rows(X)
    return _solve(design, index, classes, ridge, large and not far, from_zero=far)[0]


def fit_stack(
    stack: Floats, index: Indices, classes: int, ridge: float, names: Sequence[str] | None
) -> list[Fit | None]:
    samples, rows, columns = stack.shape
    fits: list[Fit | None] = [None] * samples
    size = _stack_size(rows, columns, classes)
    for start in range(0, 0 if _is_large(rows, columns, classes) else samples, size):
        if (design := whitened(stack[start : start + size], ridge)) is not None:
            with suppress(FitError):
                fits[start : start + size] = _solve(design, index, classes, ridge)
    for sample, fit in enumerate(fits):
        if fit is None or _needs_care(fit, stack[sample]):
            fits[sample] = None
            with suppress(FitError):
                fits[sample] = fit_table(stack[sample], index, classes, ridge, names)
    return fits


def loo_log_odds(X: Floats, index: Indices, classes: int, ridge: float) -> Floats | None:
    """Each row's log-odds against the first class, by the fit without it. None if plain refits are needed."""
    if np.bincount(index).min() < 2 or _is_large(len(X), X.shape[1], classes):
        return None
    whole = fit_table(X, index, classes, ridge)
    if whole.separated:  # where such a search stops depends on where it starts
        return None
    design, log_odds = whole.problem.design.matrix[0], np.zeros((len(X), classes))
    size = _stack_size(len(X), X.shape[1], classes)
    for start in range(0, len(X), size):
        rows = np.arange(start, min(start + size, len(X)))
        likelihood = whole.problem.likelihood.keep([0] * len(rows))
        likelihood.design[rows - start, :, rows] = 0  # a row of zeros only adds a constant to the loss
        solutions = newton(likelihood, np.repeat(whole.solution.path[-1][None], len(rows), axis=0))
        for row, solution in zip(rows, solutions, strict=True):
            log_odds[row, 1:] = solution.path[-1] @ design[:, row]
            if solution.separated:
                refit = fit_table(np.delete(X, row, axis=0), np.delete(index, row), classes, ridge)
                log_odds[row, 1:] = refit.estimates @ np.append(1, X[row])
    return log_odds


def _solve(
    design: Design, index: Indices, classes: int, ridge: float, large: bool = False, from_zero: bool = False
) -> list[Fit]:
    problem = Problem(design, (index == np.arange(classes)[:, None]).astype(np.float64), ridge)
    start = np.zeros((1, classes - 1, design.whitener.shape[1])) if from_zero else _near_lda(problem)
    solutions = [lbfgs(problem, start[0])] if large else newton(problem.likelihood, start)
    return [Fit(solution, problem, sample) for sample, solution in enumerate(solutions)]


def _near_lda(problem: Problem) -> Floats:
    """LDA estimates the same log-odds, and starting near it saves steps. It relies on whitened features."""
    sums = (problem.design.centred[:, None] @ problem.indicators[..., None])[..., 0] @ problem.design.whitener.mT
    counts, sums = sums[0, :, :1], sums[..., 1:]
    means = sums / counts
    # The total covariance is the identity. A little more keeps the start modest when the classes are far apart.
    within = 1.02 * np.eye(means.shape[2]) - means.mT @ sums / problem.indicators.shape[1]
    slopes = np.linalg.solve(within, means.mT).mT
    rule = np.concatenate([np.log(counts) - np.vecdot(slopes, means)[..., None] / 2, slopes], axis=2)
    return rule[:, 1:] - rule[:, :1]


def _needs_care(fit: Fit, X: Floats) -> bool:
    """Very distant rows can blur the others until they look separated."""
    return bool(fit.solution.separated) and fit.solution.loss >= PERFECT and has_far_rows(X)


def _is_large(rows: int, columns: int, classes: int) -> bool:
    coefficients = (classes - 1) * (columns + 1)
    return coefficients > 16 and rows * coefficients**2 > 4e6


def _stack_size(rows: int, columns: int, classes: int) -> int:
    return max(1, STACK // (rows * (columns + 1) * (classes - 1)))
