"""The logistic loss, which is minus the log-likelihood, with its gradient and Hessian.

The coefficients are one vector: a βₖ for each class after the first, whose log-odds against the first are βₖᵀx.
Rows run along the last axis, where numpy is quickest. Any axis in front is that of a stack of samples.
"""

from functools import cached_property
from typing import Any

import numpy as np

from .checks import Floats
from .design import Design
from .moments import cross

Each = Any  # one number or truth value, or an array with one for each sample of a stack
Sums = tuple[Each, Floats, Any]  # the loss, the gradient, and the Hessian (or 0 if its `curvature` is not wanted)
BLOCK = 1 << 19  # rows times coefficients that are summed at once, to stay in the processor's cache


class Likelihood:
    """Of the coefficients of a whitened design. `y` has a row of 0/1 indicators for each class."""

    def __init__(self, design: Design, y: Floats, ridge: float) -> None:
        self.design, self.y, self.ridge = design, y, ridge
        self._coded = y[:1] - y[1:] if len(y) == 2 else y  # two classes are coded +1 and −1
        if ridge:
            slopes = design.to_features[..., 1:]
            self.penalty = ridge * slopes @ slopes.mT  # βₖᵀ penalty βₖ is ridge ‖slopes‖² in the original features
            # Penalising each class's distance from the mean of all classes favours none, not even the first.
            self._centring = np.eye(len(y) - 1) - (1 / len(y) if len(y) > 2 else 0)

    def at(self, coefficients: Floats) -> Sums:
        beta = self.by_class(coefficients)
        loss, gradient, hessian = _sums(beta, self.design.matrix, self._coded, curvature=True)
        if self.ridge:
            loss, gradient = self._penalised(beta, loss, gradient)
            hessian += self.whole_penalty
        return loss, gradient.reshape(coefficients.shape), hessian

    def loss_and_gradient(self, coefficients: Floats) -> tuple[float, Floats]:
        """For one table. This whitens the coefficients, which are few, and not the rows."""
        beta, whitener = self.by_class(coefficients), self.design.whitener
        loss, gradient, _ = _sums(beta @ whitener, self.design.centred, self._coded, curvature=False)
        gradient = gradient @ whitener.T
        if self.ridge:
            loss, gradient = self._penalised(beta, loss, gradient)
        return loss, gradient.ravel()

    @cached_property
    def whole_penalty(self) -> Floats:
        """The penalty's share of the Hessian."""
        return np.kron(self._centring, self.penalty).astype(np.float64)

    def by_class(self, coefficients: Floats) -> Floats:
        """The coefficients with a row for each βₖ."""
        return coefficients.reshape(*coefficients.shape[:-1], len(self.y) - 1, -1)

    def part(self, samples: Each) -> "Likelihood":
        """That of one sample of the stack, or of some."""
        design = self.design
        own = Design(design.centred[samples], design.whitener[samples], design.to_features[samples])
        return Likelihood(own, self.y, self.ridge)

    def _penalised(self, beta: Floats, loss: Each, gradient: Floats) -> tuple[Each, Floats]:
        pull = self._centring @ beta @ self.penalty
        return loss + (pull * beta).sum(axis=(-2, -1)) / 2, gradient + pull


def log_odds(beta: Floats, x: Floats) -> Floats:
    """Of each class against the first, in each row."""
    scores = np.zeros((*beta.shape[:-2], beta.shape[-2] + 1, x.shape[-1]))
    np.matmul(beta, x, out=scores[..., 1:, :])
    return scores


def _sums(beta: Floats, x: Floats, y: Floats, curvature: bool) -> Sums:
    half = y.shape[1] // 2
    if half < 2048 or 2 * half * beta.size <= BLOCK:
        return (_binomial if len(y) == 1 else _multinomial)(beta, x, y, curvature)
    first, second = (_sums(beta, x[..., rows], y[:, rows], curvature) for rows in (slice(half), slice(half, None)))
    return first[0] + second[0], first[1] + second[1], first[2] + second[2]


def _binomial(beta: Floats, x: Floats, sign: Floats, curvature: bool) -> Sums:
    """Two classes: p = 1 / (1 + exp(−βᵀx)), with gradient Σ (p − y) x and Hessian Σ p (1 − p) x xᵀ."""
    against = beta @ x * sign  # the log-odds of the wrong class, whose tiny probabilities would be lost in 1 − p
    odds = np.exp(np.minimum(against, 300.0))
    total = odds + 1.0
    wrong = odds / total
    loss = np.maximum(np.log(total), against).sum(axis=(-2, -1))
    return loss, (wrong * sign) @ x.mT, cross(x * (wrong / total), x) if curvature else 0


def _multinomial(beta: Floats, x: Floats, y: Floats, curvature: bool) -> Sums:
    """More classes: pₖ ∝ exp(βₖᵀx), with gradients Σ (pₖ − yₖ) x and Hessian blocks Σ pₖ (δₖₗ − pₗ) x xᵀ."""
    scores = log_odds(beta, x)
    scores -= scores.max(axis=-2, keepdims=True)
    own_scores = np.vecdot(scores, y).sum(axis=-1)
    p = np.exp(np.maximum(scores, -300.0, out=scores), out=scores)  # underflow is slow
    total = p.sum(axis=-2, keepdims=True)
    p *= 1 / total
    loss = np.log(total).sum(axis=(-2, -1)) - own_scores
    return loss, cross(p[..., 1:, :] - y[1:], x), _multinomial_hessian(x, p) if curvature else 0


def _multinomial_hessian(x: Floats, p: Floats) -> Floats:
    """A diagonal block adds up pₖpₗ over the other classes, because 1 − pₖ has no digits left when pₖ is near 1."""
    *stack, terms, rows = x.shape
    later = p.shape[-2] - 1
    weighted = (p[..., 1:, None, :] * x[..., None, :, :]).reshape(*stack, -1, rows)
    hessian = -cross(weighted, weighted)
    blocks = hessian.reshape(*stack, later, terms, later, terms)
    diagonal = np.einsum("...kikj->...kij", blocks)  # a view
    diagonal[:] = 0
    diagonal[:] = cross(weighted, p[..., :1, :] * x).reshape(diagonal.shape) - blocks.sum(axis=-2)
    return hessian
