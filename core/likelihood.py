"""The logistic likelihood with its gradient and Hessian, for a stack of samples at once.

A design has shape (samples, terms, rows): rows come last, where numpy is quickest. Coefficients have shape
(samples, classes − 1, terms) and give the log-odds of each later class against the first.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .checks import Floats
from .classifier import softmax
from .design import Design, cross

BLOCK = 1 << 20  # numbers in the weighted rows that make a Hessian


class Likelihood(ABC):
    """The loss is minus the log-likelihood, plus ½ βᵀPβ if there is a penalty matrix P for each sample."""

    def __init__(self, design: Floats, indicators: Floats, penalty: Floats | None) -> None:
        self.design, self.indicators, self.penalty = design, indicators, penalty
        samples, terms, rows = design.shape
        size = min(max(BLOCK // (samples * terms * len(indicators)), 2048), 12_000)  # rows, to stay in the cache
        self._blocks = [(design[..., i : i + size], indicators[:, i : i + size]) for i in range(0, rows, size)]

    def keep(self, samples: list[int] | slice) -> "Likelihood":
        """The likelihood of only some of the samples."""
        return type(self)(
            self.design[samples], self.indicators, None if self.penalty is None else self.penalty[samples]
        )

    def at(self, coefficients: Floats, curvature: bool = True) -> tuple[Floats, Floats, Floats]:
        """Each sample's loss, its gradient as a column and, with `curvature`, its Hessian (or else zeros)."""
        loss, gradient, hessian = self._sums(coefficients, *self._blocks[0], curvature)
        for block in self._blocks[1:]:
            more = self._sums(coefficients, *block, curvature)
            loss, gradient, hessian = loss + more[0], gradient + more[1], hessian + more[2]
        if self.penalty is not None:
            column = coefficients.reshape(gradient.shape)
            pull = self.penalty @ column
            loss += (column.mT @ pull).ravel() / 2
            gradient += pull
            if curvature:
                hessian += self.penalty
        return loss, gradient, hessian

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
        odds = np.minimum(log_odds, 300.0)
        np.exp(odds, out=odds)
        total = odds + 1.0
        wrong = np.divide(odds, total, out=odds)
        loss = np.maximum(np.log(total), log_odds, out=log_odds).sum(axis=(1, 2))
        hessian = cross(x * np.divide(wrong, total, out=total), x) if curvature else np.zeros(1)
        wrong *= sign
        return loss, x @ wrong.mT, hessian


class Multinomial(Likelihood):
    """More classes: pₖ ∝ exp(βₖᵀx), with gradients Σ (pₖ − yₖ) x and Hessian blocks Σ pₖ (δₖₗ − pₗ) x xᵀ."""

    @staticmethod
    def _sums(coefficients: Floats, x: Floats, y: Floats, curvature: bool) -> tuple[Floats, Floats, Floats]:
        samples = len(x)
        scores = np.zeros((samples, *y.shape))
        np.matmul(coefficients, x, out=scores[:, 1:])
        scores -= scores.max(axis=1, keepdims=True)
        own_scores = np.einsum("ski,ki->s", scores, y)
        weights = np.exp(np.maximum(scores, -300.0, out=scores), out=scores)  # underflow is slow
        total = weights.sum(axis=1, keepdims=True)
        weights *= 1 / total
        hessian = _multinomial_hessian(x, weights) if curvature else np.zeros(1)
        residuals = np.subtract(weights[:, 1:], y[1:], out=weights[:, 1:])
        return np.log(total).sum(axis=(1, 2)) - own_scores, (residuals @ x.mT).reshape(samples, -1, 1), hessian


def _multinomial_hessian(x: Floats, p: Floats) -> Floats:
    """A diagonal block adds up pₖpₗ over the other classes, because 1 − pₖ has no digits left when pₖ is near 1."""
    samples, terms, rows = x.shape
    later = np.arange(p.shape[1] - 1)
    weighted = (p[:, 1:, None] * x[:, None]).reshape(samples, -1, rows)
    hessian = -cross(weighted, weighted)
    blocks = hessian.reshape(samples, len(later), terms, len(later), terms).swapaxes(2, 3)
    blocks[:, later, later] = 0
    with_first = cross(weighted, p[:, :1] * x).reshape(samples, len(later), terms, terms)
    blocks[:, later, later] = with_first - blocks.sum(axis=2)
    return hessian


@dataclass
class Problem:
    """What is to be fitted. Coefficients are always those of the whitened design."""

    design: Design
    indicators: Floats  # (classes, rows)
    ridge: float

    @cached_property
    def penalty(self) -> Floats | None:
        """The penalty matrix of one coefficient vector, for each sample."""
        slopes = self.design.to_features[..., 1:]
        return self.ridge * slopes @ slopes.mT if self.ridge else None

    @cached_property
    def likelihood(self) -> Likelihood:
        penalty = self.penalty
        if penalty is not None and len(self.indicators) > 2:
            penalty = np.kron(self._centring, penalty).astype(np.float64)
        return self._on(self.design.matrix, penalty)

    def loss_and_gradient(self, coefficients: Floats) -> tuple[float, Floats]:
        """For a single sample. It whitens the coefficients, which are few, and not the rows."""
        whitener = self.design.whitener[0]
        losses, column, _ = self._unwhitened.at((coefficients @ whitener)[None], curvature=False)
        loss, gradient = float(losses[0]), column.reshape(len(coefficients), -1) @ whitener.T
        if self.penalty is None:
            return loss, gradient
        pull = self._centring @ coefficients @ self.penalty[0]
        return loss + float(np.vdot(pull, coefficients)) / 2, gradient + pull

    def rule(self, coefficients: Floats) -> Floats:
        """A single sample's coefficients for the centred features, with a row of zeros for the first class."""
        return np.vstack([np.zeros(coefficients.shape[1]), coefficients]) @ self.design.whitener[0]

    def probabilities(self, coefficients: Floats) -> Floats:
        """Of each class in each row, for a single sample."""
        return softmax((self.rule(coefficients) @ self.design.centred[0]).T).T

    @cached_property
    def _centring(self) -> Floats:
        """Penalising each class's distance from the mean of all classes favours none, not even the first."""
        classes = len(self.indicators)
        return np.eye(classes - 1) - (1 / classes if classes > 2 else 0)

    @cached_property
    def _unwhitened(self) -> Likelihood:
        return self._on(self.design.centred, None)

    def _on(self, matrix: Floats, penalty: Floats | None) -> Likelihood:
        return (Binomial if len(self.indicators) == 2 else Multinomial)(matrix, self.indicators, penalty)
