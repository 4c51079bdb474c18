"""Fit and validate one method on a dataset."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core import CrossValidation, error_rate, permutation_importance
from ...core.checks import FitError, Floats, Indices
from ...core.classifier import winners
from .dataset import Dataset
from .methods import Tuning, model_for
from .scoring import Score, score
from .wording import quoted

# Shuffled rows predicted in all, for the importance of every feature. Each costs kNN a search.
SHUFFLED_ROWS, SHUFFLED_ROWS_KNN = 200_000, 10_000
SHUFFLED_CELLS = 10_000_000
MOST_REPEATS = 5
HESSIAN_WORK = 1e10  # rows × coefficients², beyond which standard errors take too long


@dataclass(frozen=True, eq=False)
class Coefficients:
    """A row for each class after the first, and a column for each term."""

    terms: list[str]
    estimates: Floats
    errors: Floats | None
    p_values: Floats | None
    separated: bool | None  # None where the model is too large to tell


@dataclass(frozen=True, eq=False)
class Outcome:
    train_error: float
    train_rows: int
    cv: Score
    fold_errors: Floats
    spread: float
    test: Score | None
    importance: Floats  # a row for each feature, and a column for each fold
    importance_rows: int
    notices: tuple[str, ...]
    tuning: Tuning | None = None
    coefficients: Coefficients | None = None


def try_method(method: str, data: Dataset, fold: Indices, seed: int, step: Callable[[], None]) -> Outcome | str:
    """The outcome, or the reason why there is none. `step` is called before each fit."""
    try:
        return _outcome(method, data, fold, seed, step)
    except FitError as refusal:
        return _with_class_names(str(refusal), data)


def _outcome(method: str, data: Dataset, fold: Indices, seed: int, step: Callable[[], None]) -> Outcome:
    X, y, classes = data.train.X, data.train.y, len(data.classes)
    step()
    whole: Any = model_for(method, data.features, seed).fit(X, y)
    inner = getattr(whole, "model_", whole)
    fitted_rows = getattr(inner, "stored_", np.arange(len(y)))
    cv, importance, importance_rows = _validate(method, data, fold, seed, step)
    assert cv.probabilities is not None
    coefficients = _coefficients(whole, len(y)) if method == "logistic" else None
    notices = () if coefficients and coefficients.separated is None else whole.notices_
    if coefficients and coefficients.separated:
        notices = notices[:-1]  # separation is among the findings
    return Outcome(
        train_error=error_rate(y[fitted_rows], whole.predict(X[fitted_rows])),
        train_rows=len(fitted_rows),
        cv=score(y, cv.predicted, cv.probabilities),
        fold_errors=cv.fold_errors,
        spread=cv.spread,
        test=data.test and score(data.test.y, *_predict(method, whole, data.test.X, classes)),
        importance=importance,
        importance_rows=importance_rows,
        notices=tuple(_with_class_names(notice, data) for notice in notices),
        tuning=getattr(inner, "tuning_", None),
        coefficients=coefficients,
    )


def _validate(
    method: str, data: Dataset, fold: Indices, seed: int, step: Callable[[], None]
) -> tuple[CrossValidation, Floats, int]:
    """Cross-validation in which each fold's fit also gives the importance, on the rows that it has not seen."""
    X, y, folds, width = data.train.X, data.train.y, fold.max() + 1, len(data.features)
    predicted, probabilities = np.empty_like(y), np.empty((len(y), len(data.classes)))
    importance, shuffled = np.zeros((width, folds)), 0
    budget = SHUFFLED_ROWS_KNN if method == "knn" else min(SHUFFLED_ROWS, SHUFFLED_CELLS // width)
    share = max(budget // (width * folds), 20)
    for number in range(folds):
        step()
        held = np.flatnonzero(fold == number)
        try:
            fitted = model_for(method, data.features, seed).fit(X[fold != number], y[fold != number])
        except FitError as refusal:
            raise FitError(f"With fold {number + 1} of {folds} left out: {refusal}") from None
        predicted[held], probabilities[held] = _predict(method, fitted, X[held], len(data.classes))
        if method == "null":
            probabilities[held] = np.bincount(y) / len(y)  # the folds' own shares differ, which would bend its ROC
        else:
            rows = np.random.RandomState(seed).permutation(held)[:share]
            repeats = min(share // len(rows), MOST_REPEATS)
            importance[:, number] = permutation_importance(fitted, X[rows], y[rows], repeats, seed).mean(axis=1)
            shuffled += len(rows)
    fold_errors = np.bincount(fold, weights=predicted != y) / np.bincount(fold)
    return CrossValidation(fold, predicted, probabilities, fold_errors, error_rate(y, predicted)), importance, shuffled


def _predict(method: str, fitted: Any, X: Floats, classes: int) -> tuple[Indices, Floats]:
    """kNN's scores are its shares of the vote, but for a nudge that settles ties, so one search gives both."""
    scores, probabilities = fitted.scores(X), np.zeros((len(X), classes))
    probabilities[:, fitted.classes_] = scores.round(12) if method == "knn" else fitted.predict_proba(X)
    return fitted.classes_[winners(scores)], probabilities


def _coefficients(pipeline: Any, rows: int) -> Coefficients:
    fit, terms = pipeline.model_, ["Intercept", *pipeline.transforms_[0].names()]
    if rows * fit.estimates_.size**2 > HESSIAN_WORK:
        return Coefficients(terms, fit.estimates_, None, None, None)
    return Coefficients(terms, fit.estimates_, fit.standard_errors_, fit.p_values_, fit.separated_)


def _with_class_names(message: str, data: Dataset) -> str:
    """The models know the classes by position."""
    names = {f"“{position}”": quoted(name) for position, name in enumerate(data.classes)}
    return re.sub(r"(?<=[Cc]lass )“\d+”", lambda found: names.get(found[0], found[0]), message)
