"""Logistic regression: the log-odds are linear in the features, and the likelihood picks the coefficients."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import Floats, as_classes, as_features
from .classifier import Classifier, softmax
from .likelihood import likelihood_of
from .newton import newton


class Logistic(Classifier):
    def __init__(self, ridge: float = 0) -> None:
        self.ridge = ridge

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X = as_features(X)
        self.classes_, index = as_classes(y, len(X))
        classes = len(self.classes_)
        centre, spread = X.mean(axis=0), X.std(axis=0)
        spread[spread == 0] = 1
        design = np.vstack([np.ones(len(X)), ((X - centre) / spread).T])[None]
        ridge = np.diag(np.r_[0, self.ridge / spread**2])
        penalty = np.kron(np.eye(classes - 1) - (classes > 2) / classes, ridge)[None] if self.ridge else None
        start = np.zeros((1, classes - 1, design.shape[1]))
        solution = newton(likelihood_of(design, index, classes), start, penalty)
        estimates = solution.path[-1, 0]
        if classes > 2:
            estimates = np.vstack([np.zeros(design.shape[1]), estimates])
            estimates -= estimates.mean(axis=0)
        self.coef_ = estimates[:, 1:] / spread
        self.intercept_ = estimates[:, 0] - self.coef_ @ centre
        self.separated_ = bool(solution.separated[0])
        self.deviance_ = 2 * float(solution.loss[0])
        return self

    def scores(self, X: ArrayLike) -> Floats:
        linear = as_features(X, self.coef_.shape[1]) @ self.coef_.T + self.intercept_
        return linear if len(self.classes_) > 2 else np.hstack([np.zeros_like(linear), linear])

    def predict_proba(self, X: ArrayLike) -> Floats:
        return softmax(self.scores(X))

    def fit_many(self, samples: ArrayLike, y: ArrayLike) -> "list[Logistic | None]":
        return [Logistic(self.ridge).fit(X, y) for X in np.asarray(samples)]
