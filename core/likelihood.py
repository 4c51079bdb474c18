"""The logistic likelihood with its gradient and Hessian, for a stack of samples at once.

A design has shape (samples, terms, rows): rows come last, where numpy is quickest. Coefficients have shape
(samples, classes − 1, terms) and give the log-odds of each later class against the first.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from .checks import Floats, Indices

BLOCK = 1 << 16  # numbers worked on at once, so that they stay in the processor's cache


class Likelihood(ABC):
    """The loss is minus the log-likelihood, plus ½ βᵀPβ if there is a penalty matrix P for each sample."""

    def __init__(self, design: Floats, indicators: Floats, penalty: Floats | None) -> None:
        self.design, self.indicators, self.penalty = design, indicators, penalty

    def keep(self, samples: list[int] | slice) -> "Likelihood":
        """The likelihood of only some of the samples."""
        return type(self)(
            self.design[samples], self.indicators, None if self.penalty is None else self.penalty[samples]
        )

    def at(self, coefficients: Floats, curvature: bool = True) -> tuple[Floats, Floats, Floats]:
        """Each sample's loss, its gradient as a column and, with `curvature`, its Hessian (or else zeros)."""
        blocks = self._blocks()
        loss, gradient, hessian = self._sums(coefficients, *next(blocks), curvature)
        for block in blocks:
            for total, more in zip((loss, gradient, hessian), self._sums(coefficients, *block, curvature), strict=True):
                total += more
        if self.penalty is not None:
            column = coefficients.reshape(gradient.shape)
            pull = self.penalty @ column
            loss += (column.mT @ pull).ravel() / 2
            gradient += pull
            if curvature:
                hessian += self.penalty
        return loss, gradient, hessian

    def _blocks(self) -> Iterator[tuple[Floats, Floats]]:
        samples, terms, rows = self.design.shape
        size = max(BLOCK // (samples * terms), 2048)
        for start in range(0, rows, size):
            yield self.design[..., start : start + size], self.indicators[:, start : start + size]

    @staticmethod
    @abstractmethod
    def _sums(coefficients: Floats, x: Floats, y: Floats, curvature: bool) -> tuple[Floats, Floats, Floats]: ...


class Binomial(Likelihood):
    """Two classes: p = 1 / (1 + exp(−βᵀx)), with gradient Σ (p − y) x and Hessian Σ p (1 − p) x xᵀ."""

    @staticmethod
    def _sums(coefficients: Floats, x: Floats, y: Floats, curvature: bool) -> tuple[Floats, Floats, Floats]:
        sign = y[0] - y[1]
        log_odds = coefficients @ x
        log_odds *= sign  # now of the wrong class, whose tiny probabilities would be lost in 1 − p
        odds = np.exp(log_odds.clip(-300.0, 300.0))
        total = odds + 1.0
        wrong = np.divide(odds, total, out=odds)
        loss = np.maximum(np.log(total), log_odds, out=log_odds).sum(axis=(1, 2))
        hessian = (x * np.divide(wrong, total, out=total)) @ x.mT if curvature else np.zeros(1)
        wrong *= sign
        return loss, x @ wrong.mT, hessian


class Multinomial(Likelihood):
    """More classes: pₖ ∝ exp(βₖᵀx), with gradients Σ (pₖ − yₖ) x and Hessian blocks Σ pₖ (δₖₗ − pₗ) x xᵀ."""

    @staticmethod
    def _sums(coefficients: Floats, x: Floats, y: Floats, curvature: bool) -> tuple[Floats, Floats, Floats]:
        samples, terms, rows = x.shape
        scores = np.zeros((samples, *y.shape))
        np.matmul(coefficients, x, out=scores[:, 1:])
        scores -= scores.max(axis=1, keepdims=True)
        own_scores = np.einsum("ski,ki->s", scores, y)
        weights = np.exp(np.maximum(scores, -300.0, out=scores), out=scores)  # underflow is slow
        total = weights.sum(axis=1, keepdims=True)
        p = weights[:, 1:]
        p *= 1 / total
        hessian = np.zeros(1)
        if curvature:
            weighted = (p[:, :, None] * x[:, None]).reshape(samples, -1, rows)
            hessian, own = -(weighted @ weighted.mT), weighted @ x.mT
            for start in range(0, hessian.shape[1], terms):
                block = slice(start, start + terms)
                hessian[:, block, block] += own[:, block]
        p -= y[1:]
        return np.log(total).sum(axis=(1, 2)) - own_scores, (p @ x.mT).reshape(samples, -1, 1), hessian


def likelihood_of(design: Floats, index: Indices, classes: int, ridge: Floats | None) -> Likelihood:
    """`ridge` is the penalty matrix of one coefficient vector, for each sample."""
    indicators = (index == np.arange(classes)[:, None]).astype(np.float64)
    if classes == 2:
        return Binomial(design, indicators, ridge)
    # Penalising each class's distance from the mean of all classes favours none, not even the first.
    return Multinomial(design, indicators, None if ridge is None else np.kron(np.eye(classes - 1) - 1 / classes, ridge))
