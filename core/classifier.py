"""What all classifiers share: each scores every class, and the highest score wins."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import deepcopy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import FitError, Floats, Indices, Labels, as_classes, as_samples


class Model:
    """Anything that is fitted to a table and may have something to say about its columns."""

    names: Sequence[str] | None = None  # set before fitting, to have messages call the columns by name
    _notices: tuple[str, ...] = ()

    @property
    def notices_(self) -> tuple[str, ...]:
        """What a user should know about a fit that was made, such as a column left out."""
        return self._notices

    def column_names(self, X: object) -> Sequence[str] | None:
        """The names that were set, or else those of a data frame."""
        return getattr(X, "columns", None) if self.names is None else self.names


class Classifier(Model, ABC):
    classes_: Labels

    @abstractmethod
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self: ...

    @abstractmethod
    def scores(self, X: ArrayLike) -> Floats:
        """One row for each case and one column for each class."""

    def predict(self, X: ArrayLike) -> Labels:
        return self.classes_.take(winners(self.scores(X)))

    def fit_many(self, samples: ArrayLike, y: ArrayLike) -> Sequence[Self | None]:
        """Fit a copy to each of a stack of tables that share their labels. None stands for a fit that was refused."""
        stack = as_samples(samples)
        as_classes(y, stack.shape[1])
        fits: list[Self | None] = []
        for X in stack:
            try:
                fits.append(deepcopy(self).fit(X, y))
            except FitError:
                fits.append(None)
        return fits


def winners(scores: Floats) -> Indices:
    """The position of the highest score in each row. A tie goes to the class that sorts first."""
    if scores.shape[-1] == 2:  # many times quicker than argmax
        return (scores[..., 1] > scores[..., 0]).astype(np.intp)
    if scores.ndim != 2 or len(scores) < 2000 or not scores.flags.f_contiguous:
        return scores.argmax(axis=-1)
    # argmax would first copy the scores row by row. Count the classes that come before the best instead.
    best, searching, position = scores.max(axis=1), np.ones(len(scores), np.bool_), np.zeros(len(scores), np.intp)
    for column in scores.T[:-1]:
        searching &= column < best
        position += searching
    return position


def softmax(scores: Floats) -> Floats:
    """Turn log probabilities, known up to a constant in each row, into probabilities."""
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
