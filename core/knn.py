"""k nearest neighbours: a case takes the most common class among the k training rows nearest to it."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import FitError, Floats, as_classes, as_features
from .classifier import Classifier
from .neighbours import POWERS, search
from .votes import count_votes, leaders


class KNN(Classifier):
    def __init__(self, k: int = 5, metric: str = "euclidean") -> None:
        self.k, self.metric = k, metric

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.X_ = as_features(X)
        self.classes_, self.labels_ = as_classes(y, len(self.X_))
        if not 1 <= self.k <= len(self.X_):
            raise FitError(f"The largest possible k is {len(self.X_)}.")
        return self

    def scores(self, X: ArrayLike) -> Floats:
        queries = as_features(X, self.X_.shape[1])
        scores = np.empty((len(queries), len(self.classes_)))
        for asked, near in search(self.X_, queries, self.k, POWERS[self.metric]):
            votes, farthest = count_votes(near, self.labels_, len(self.classes_), self.k)
            scores[asked] = votes / votes.sum(axis=1, keepdims=True) + 1e-15 * leaders(votes, farthest)
        return scores

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self.scores(X)

    def predict_grid(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.uint8]:
        x, y = np.meshgrid(xs, ys)
        return self.scores(np.column_stack([x.ravel(), y.ravel()])).argmax(axis=1).astype(np.uint8).reshape(x.shape)
