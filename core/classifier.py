"""What all classifiers share: each scores every class, and the highest score wins."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import Floats, Labels


class Classifier(ABC):
    classes_: Labels
    notices_: tuple[str, ...] = ()  # what a user should know about a fit that was made, such as a column left out

    @abstractmethod
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self: ...

    @abstractmethod
    def scores(self, X: ArrayLike) -> Floats:
        """One row for each case and one column for each class."""

    def predict(self, X: ArrayLike) -> Labels:
        return self.classes_[self.scores(X).argmax(axis=1)]


def softmax(scores: Floats) -> Floats:
    """Turn log probabilities, known up to a constant in each row, into probabilities."""
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
