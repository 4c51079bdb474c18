"""The baseline that every classifier has to beat."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import Floats, as_classes, as_features
from .classifier import Classifier


class MajorityRule(Classifier):
    """Ignore the features and predict the most common class. A tie goes to the class that sorts first."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows, self.width_ = as_features(X).shape
        self.classes_, index = as_classes(y, rows)
        self.priors_ = np.bincount(index) / rows
        return self

    def scores(self, X: ArrayLike) -> Floats:
        return np.tile(self.priors_, (len(as_features(X, self.width_)), 1))

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self.scores(X)

    def loo_scores(self, X: ArrayLike, y: ArrayLike) -> Floats | None:
        """The class shares among the other rows."""
        classes, index = as_classes(y, len(as_features(X)))
        counts = np.bincount(index)
        return (counts - np.eye(len(classes))[index]) / (len(index) - 1) if counts.min() > 1 else None
