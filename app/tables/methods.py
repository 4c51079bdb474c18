"""The methods that are compared, set up for a table whose features may be categories."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ...core import (
    KNN,
    LDA,
    QDA,
    Classifier,
    ErrorsByK,
    Logistic,
    MajorityRule,
    NaiveBayes,
    Pipeline,
    Standardise,
    Transform,
    holdout_split,
)
from ...core.checks import Floats, Indices
from .dataset import Feature

NAMES = {
    "lda": "LDA",
    "qda": "QDA",
    "logistic": "Logistic",
    "naive_bayes": "Naive Bayes",
    "knn": "kNN",
    "null": "Majority rule",
}
KINDS = {"lda": LDA, "qda": QDA, "logistic": Logistic, "naive_bayes": NaiveBayes, "knn": KNN, "null": MajorityRule}

MAX_K = 50
LEAVE_ONE_OUT_ROWS = 3000  # beyond this, k is judged on a part that is held out
JUDGING_ROWS = 1500
STORED_ROWS = 20_000  # the most that kNN keeps, unless it has few columns, with which its search skips far rows
FEW_COLUMNS = 4
UNSCALED_CATEGORIES = 80  # with more, unscaled distances tie among thousands of rows, so they are not tried


def model_for(method: str, features: Sequence[Feature], seed: int) -> Classifier:
    """An unfitted model that takes a dataset's matrix."""
    if method == "knn":
        categories = sum(len(feature.categories or ()) for feature in features)
        model = Pipeline(Indicators(features, every=True), TunedKNN(seed, categories > UNSCALED_CATEGORIES))
    elif method == "naive_bayes":
        model = NaiveBayes(categorical=[j for j, feature in enumerate(features) if feature.categories])
    else:
        model = Pipeline(Indicators(features), KINDS[method]())
    model.names = [feature.name for feature in features]
    return model


def some_rows(y: Indices, count: int, seed: int) -> Indices:
    """This many random rows in the classes' proportions, and one more for any class too rare to be among them."""
    if count >= len(y):
        return np.arange(len(y))
    rows = holdout_split(y, count / len(y), seed)[1]
    classes, firsts = np.unique(y, return_index=True)
    return np.append(rows, firsts[~np.isin(classes, y[rows])])


class Indicators(Transform):
    """A column of 0 and 1 for each category but the first, as in R. With `every`, for the first too.

    Distances need `every`: without it the first category would be nearer to the others than they are to each other.
    """

    def __init__(self, features: Sequence[Feature], every: bool = False) -> None:
        self.features = features
        self.terms: list[tuple[int, int | None]] = []
        for j, feature in enumerate(features):
            count = len(feature.categories or ())
            first = 0 if count == 1 or (every and count > 2) else 1
            self.terms += [(j, category) for category in range(first, count)] or [(j, None)]

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        return self

    def transform(self, X: ArrayLike) -> Floats:
        table = np.asarray(X, dtype=float)
        if not any(feature.categories for feature in self.features):
            return table
        columns, expanded = np.ascontiguousarray(table.T), np.empty((len(self.terms), len(table)))
        for (j, category), term in zip(self.terms, expanded, strict=True):
            term[:] = columns[j] if category is None else columns[j] == category
        return expanded.T

    def names(self, features: Sequence[str] = ()) -> list[str]:
        terms = ((self.features[j], category) for j, category in self.terms)
        return [f.name if at is None or not f.categories else f"{f.name} = {f.categories[at]}" for f, at in terms]


@dataclass(frozen=True, eq=False)
class Tuning:
    """What kNN chose, and the errors for k = 1, 2, … that it chose by."""

    k: int
    scaled: bool
    errors: dict[bool, Floats]  # by whether the features were standardised
    judged_rows: int | None  # None where each row was left out in turn


class TunedKNN(Classifier):
    """kNN that chooses k, and whether to standardise, while it is fitted.

    It sees only the rows that it is fitted on, so cross-validating it repeats the choice inside every fold.
    """

    def __init__(self, seed: int, always_scaled: bool = False) -> None:
        self.seed, self.always_scaled = seed, always_scaled

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = np.asarray(X), np.asarray(y)
        self.stored_ = some_rows(y, STORED_ROWS if X.shape[1] > FEW_COLUMNS else len(y), self.seed)
        X, y = X[self.stored_], y[self.stored_]
        self.tuning_ = tuning = self._tune(X, y)
        self.rule_ = Pipeline(*[Standardise()] * tuning.scaled, KNN(tuning.k)).fit(X, y)
        self.classes_ = self.rule_.classes_
        return self

    def _tune(self, X: Floats, y: Indices) -> Tuning:
        max_k = min(MAX_K, max(1, len(y) // 2))
        kept = some_rows(y, len(y) - JUDGING_ROWS * (len(y) > LEAVE_ONE_OUT_ROWS), self.seed)
        judged = np.delete(np.arange(len(y)), kept)

        def errors_by_k(Z: Floats) -> Floats:
            if not len(judged):
                return KNN().loo_errors_by_k(Z, y, max_k)
            return KNN(1).fit(Z[kept], y[kept]).errors_by_k(Z[judged], y[judged], max_k)

        errors = {True: errors_by_k(Standardise().fit(X).transform(X))}
        if not self.always_scaled:
            errors[False] = errors_by_k(X)
        scaled = min(errors, key=lambda scaled: errors[scaled].min())
        k = ErrorsByK(errors[scaled], errors[scaled][None]).best_k
        return Tuning(k, scaled, errors, len(judged) or None)

    def scores(self, X: ArrayLike) -> Floats:
        return self.rule_.scores(X)
