"""The logistic likelihood with its gradient and Hessian, for a stack of samples at once.

A design has shape (samples, terms, rows): rows come last, where numpy is quickest. Coefficients have shape
(samples, classes − 1, terms) and give the log-odds of each later class against the first.
"""

import numpy as np

from .checks import Floats, Indices


class Binomial:
    """Two classes. A row's margin is the log-odds of its own class."""

    def __init__(self, design: Floats, index: Indices) -> None:
        self.design = design * (1.0 - 2.0 * index)  # signed, so that coefficients @ design is minus the margin

    def move_to(self, coefficients: Floats) -> Floats:
        """Work out the probabilities, and return minus the log-likelihood of each sample."""
        log_odds_wrong = coefficients @ self.design
        odds_wrong = np.exp(np.minimum(log_odds_wrong, 300.0))
        self.total = odds_wrong + 1.0
        self.wrong = odds_wrong / self.total
        return np.maximum(np.log(self.total), log_odds_wrong).sum(axis=(1, 2))

    def gradient(self) -> Floats:
        """Σ (p − y) x."""
        return self.wrong @ self.design.mT

    def hessian(self) -> Floats:
        """Σ p (1 − p) x xᵀ."""
        return (self.design * (self.wrong / self.total)) @ self.design.mT


class Multinomial:
    """Three or more classes."""

    def __init__(self, design: Floats, index: Indices, classes: int) -> None:
        self.design = design
        self.indicators = (index == np.arange(classes)[:, None]).astype(np.float64)

    def move_to(self, coefficients: Floats) -> Floats:
        """Work out the probabilities, and return minus the log-likelihood of each sample."""
        scores = np.zeros((len(coefficients), *self.indicators.shape))
        np.matmul(coefficients, self.design, out=scores[:, 1:])
        scores -= scores.max(axis=1, keepdims=True)
        own_scores = scores.reshape(len(scores), -1) @ self.indicators.ravel()
        weights = np.exp(scores, out=scores)
        total = weights.sum(axis=1, keepdims=True)
        weights /= total
        self.probabilities = weights[:, 1:]
        return np.log(total).sum(axis=(1, 2)) - own_scores

    def gradient(self) -> Floats:
        """Σ (pₖ − yₖ) x for each class k."""
        return (self.probabilities - self.indicators[1:]) @ self.design.mT

    def hessian(self) -> Floats:
        """Σ pₖ (δₖₗ − pₗ) x xᵀ for each pair of classes k and l."""
        samples, terms, rows = self.design.shape
        weighted = (self.probabilities[:, :, None] * self.design[:, None]).reshape(samples, -1, rows)
        hessian = -(weighted @ weighted.mT)
        own = weighted @ self.design.mT
        for start in range(0, hessian.shape[1], terms):
            block = slice(start, start + terms)
            hessian[:, block, block] += own[:, block]
        return hessian


Likelihood = Binomial | Multinomial


def likelihood_of(design: Floats, index: Indices, classes: int) -> Likelihood:
    return Binomial(design, index) if classes == 2 else Multinomial(design, index, classes)
