"""Every classifier, for the tests that hold all of them to the same promise."""

from copy import deepcopy

import numpy as np
import pytest

from boundarylab.core import (
    KNN,
    LDA,
    PCA,
    QDA,
    BasisExpansion,
    ForwardSelection,
    KNNRegressor,
    LeastSquares,
    Logistic,
    MajorityRule,
    MaxMargin,
    NaiveBayes,
    Perceptron,
    Pipeline,
    Screening,
    Standardise,
)

UNIT_FREE = {
    "LDA": LDA(),
    "LDA of rank 1": LDA(rank=1),
    "QDA": QDA(),
    "shrunk QDA": QDA(shrinkage=0.4),
    "naive Bayes": NaiveBayes(),
    "logistic": Logistic(),
    "least squares": LeastSquares(),
    "perceptron": Perceptron(max_steps=30),
    "standardised kNN": Pipeline(Standardise(), KNN(3)),
    "quadratic LDA": Pipeline(Standardise(), BasisExpansion(2), LDA()),
    "majority": MajorityRule(),
}
MODELS = UNIT_FREE | {
    "ridge logistic": Logistic(ridge=1),
    "soft margin": MaxMargin(cost=1),
    "kNN": KNN(4),
    "Manhattan kNN": KNN(3, "manhattan"),
}
TRANSFORMS = {
    "PCA": PCA(),
    "standardise": Standardise(),
    "expansion": BasisExpansion(),
    "screening": Screening(2),
    "forward": ForwardSelection(LDA(), 2),
}
EVERYTHING = MODELS | TRANSFORMS | {"regression": KNNRegressor()}


def each(models=MODELS, but=()):
    """Run a test once for each model. Its `make()` gives a fresh one."""
    makers = {name: lambda model=model: deepcopy(model) for name, model in models.items() if name not in but}
    return pytest.mark.parametrize("make", makers.values(), ids=makers.keys())


def overlapping(seed, classes=2, columns=2, rows=61):
    """Correlated, overlapping classes of unequal sizes and spreads, and further cases to ask about."""
    random = np.random.RandomState(seed)
    y = random.permutation(np.arange(rows) % (classes + 1) % classes)
    mixing = np.eye(columns) + 0.3 * random.randn(columns, columns)
    X = (random.randn(rows, columns) * (1 + 0.2 * y[:, None]) + 0.6 * random.randn(classes, columns)[y]) @ mixing
    return X, y, 2 * random.randn(40, columns)


def answers(model, X):
    """Probabilities, or scores freed of each row's constant where a model has none."""
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)
    scores = model.scores(X)
    return scores - scores.mean(axis=1, keepdims=True)


def results(model, X):
    """The answers of a classifier, a transform or a regression."""
    if hasattr(model, "scores"):
        return answers(model, X)
    return model.transform(X) if hasattr(model, "transform") else model.predict(X)
