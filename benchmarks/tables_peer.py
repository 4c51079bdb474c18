"""The analysis of `boundarylab compare` in pandas and scikit-learn: python -m benchmarks.tables_peer FILE SEARCH

It has the same folds, subsampling and search for k, and like ours it tries every k from one neighbour search, where
GridSearchCV would search fifty times. It leaves out the findings and the standard errors.
"""

import json
import sys
import warnings
from contextlib import suppress

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_curve
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

FOLDS, MAX_K = 5, 50
SEARCHES = {
    "brute": {"algorithm": "brute"},  # which uses all cores unasked
    "kd_tree": {"algorithm": "kd_tree"},
    "kd_tree_all_cores": {"algorithm": "kd_tree", "n_jobs": -1},
}


def neighbours(k: int) -> KNeighborsClassifier:
    return KNeighborsClassifier(k, **SEARCHES[sys.argv[2]])


class TunedKNN(ClassifierMixin, BaseEstimator):
    def fit(self, X: np.ndarray, y: np.ndarray) -> "TunedKNN":
        if len(y) > 20_000 and X.shape[1] > 4:
            X, _, y, _ = train_test_split(X, y, train_size=20_000, stratify=y, random_state=0)
        errors = np.array([self.errors_by_k(Z, y) for Z in (StandardScaler().fit_transform(X), X)])
        raw, k = np.unravel_index(errors.argmin(), errors.shape)
        self.rule_ = make_pipeline(*[StandardScaler()] * (not raw), neighbours(int(k) + 1)).fit(X, y)
        self.classes_, self.stored_ = self.rule_.classes_, (X, y)
        return self

    def errors_by_k(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        asked, truth = None, y
        if len(y) > 3000:
            X, asked, y, truth = train_test_split(X, y, test_size=1500, stratify=y, random_state=0)
        near = neighbours(MAX_K).fit(X, y).kneighbors(asked, return_distance=False)
        votes = (y[near][..., None] == np.arange(y.max() + 1)).cumsum(axis=1)
        return (votes.argmax(axis=2) != truth[:, None]).mean(axis=0)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.rule_.predict(X)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.rule_.predict_proba(X)


def assess(name: str, model: BaseEstimator, X: np.ndarray, y: np.ndarray) -> dict[str, float]:
    whole = clone(model).fit(X, y)
    train_error = 1 - whole.score(*getattr(whole, "stored_", (X, y)))
    probabilities = np.empty((len(y), y.max() + 1))
    budget = 10_000 if name == "knn" else min(100_000, 5_000_000 // X.shape[1])
    share = max(budget // (X.shape[1] * FOLDS), 20)
    for train, held in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(X, y):
        fitted = clone(model).fit(X[train], y[train])
        probabilities[held] = fitted.predict_proba(X[held])
        if name != "null":
            rows = held[:share]
            permutation_importance(fitted, X[rows], y[rows], n_repeats=min(share // len(rows), 5), random_state=0)
    predicted = probabilities.argmax(axis=1)
    confusion_matrix(y, predicted)
    for k, scores in enumerate(probabilities.T):
        roc_curve(y == k, scores)
    return {"train_error": train_error, "cv_error": float((predicted != y).mean())}


def main() -> None:
    warnings.simplefilter("ignore")
    path = sys.argv[1]
    table = (pd.read_excel if path.endswith(".xlsx") else pd.read_csv)(path).dropna()
    y = pd.factorize(table.pop("label"), sort=True)[0]
    X = pd.get_dummies(table, drop_first=True).to_numpy(float)
    models = {
        "lda": LinearDiscriminantAnalysis(),
        "qda": QuadraticDiscriminantAnalysis(),
        "logistic": make_pipeline(StandardScaler(), LogisticRegression(C=np.inf, max_iter=1000)),
        "naive_bayes": GaussianNB(),
        "knn": TunedKNN(),
        "null": DummyClassifier(),
    }
    methods = {}
    for name, model in models.items():
        with suppress(np.linalg.LinAlgError):  # QDA refuses a class that lacks a category, as ours does
            methods[name] = assess(name, model, X, y)
    print(json.dumps({"methods": methods}))


if __name__ == "__main__":
    main()
