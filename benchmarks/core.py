"""Time the statistical core beside scikit-learn, and print a Markdown table.

    python -m benchmarks.core [WORD ...]

With words, only the rows that contain all of them are run, such as `knn grid` or `target`. Each time is the best of
several runs of fitting and predicting. scikit-learn gets the quickest of its equivalent settings, its checks for
NaN turned off. "Agree" is the share of equal answers: covariance divisors and tie rules differ a little.

scikit-learn's logistic regression stops short of the maximum. The last column gives how far its deviance is above
ours, and the ratio once its tolerance is tight enough to bring that within a millionth.
"""

import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import sklearn
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from boundarylab.core import KNN, LDA, QDA, KNNRegressor, Logistic, NaiveBayes, loo_predict
from boundarylab.labs import LdaVsLogistic

Table = tuple[np.ndarray, np.ndarray]
Job = Callable[[Any], Any]
SECONDS = 0.1  # spent repeating each timing
AS_CLOSE = 1e-6  # in deviance, which puts every coefficient within a thousandth of its standard error


@dataclass
class Row:
    name: str
    target: float | None  # how many times quicker the project means to be
    model: Any
    peers: dict[str, Any]
    job: Job
    peer_job: Job | None = None  # where scikit-learn has to go about it another way
    train: Table | None = None  # given where the deviances are to be compared


def table(rows: int, features: int, classes: int = 2, seed: int = 0, gap: float = 1) -> Table:
    """Gaussian classes, which overlap unless the gap is widened."""
    random = np.random.RandomState(seed)
    y = random.permutation(rows) % classes
    means = gap * np.random.RandomState(0).randn(classes, features) / np.sqrt(features)
    return random.randn(rows, features) + means[y], y


def parametric(classes: int = 2) -> dict[str, tuple[Any, dict[str, Any]]]:
    logistic = {solver: LogisticRegression(C=np.inf, solver=solver) for solver in ("lbfgs", "newton-cholesky")}
    if classes == 2:
        logistic["liblinear"] = LogisticRegression(C=1e12, solver="liblinear")
    return {
        "LDA": (LDA(), {solver: LinearDiscriminantAnalysis(solver=solver) for solver in ("lsqr", "eigen", "svd")}),
        "QDA": (QDA(), {solver: QuadraticDiscriminantAnalysis(solver=solver) for solver in ("eigen", "svd")}),
        "naive Bayes": (NaiveBayes(), {"default": GaussianNB()}),
        "logistic": (Logistic(), logistic),
    }


def nearest(
    k: int, rows: int, features: int, metric: str = "euclidean", kind: Any = KNeighborsClassifier
) -> dict[str, Any]:
    """scikit-learn's searches, without those that are many times slower at this size."""
    peers = {}
    if features > 3 or rows < 5000:
        peers["brute"] = kind(k, algorithm="brute", metric=metric)
    if features < 10:
        peers["kd_tree"] = kind(k, algorithm="kd_tree", metric=metric)
        if rows >= 5000:
            peers["kd_tree, all cores"] = kind(k, algorithm="kd_tree", metric=metric, n_jobs=-1)
    return peers


def fit_and_predict(train: Table, cases: np.ndarray) -> Job:
    return lambda model: model.fit(*train).predict(cases)


def rows_for(train: Table, cases: np.ndarray, target: float | None, note: str = "", only: str = "") -> Iterator[Row]:
    (rows, features), classes = cases.shape, len(np.unique(train[1]))
    for name, (model, peers) in parametric(classes).items():
        if only in name:
            title, job = f"{name}, {rows:,} rows x {features}, {classes} classes{note}", fit_and_predict(train, cases)
            if rows * features > 100_000:  # these are many times slower at this size
                peers = {setting: peer for setting, peer in peers.items() if setting not in ("svd", "liblinear")}
            yield Row(title, target, model, peers, job, train=train if name == "logistic" else None)


def parametric_rows() -> Iterator[Row]:
    sizes = [(200, 2, 2, 4), (500, 6, 3, 4), (20_000, 6, 2, 2), (50_000, 10, 3, 2)]
    for *shape, target in [*sizes, (3000, 100, 2, None), (5000, 10, 11, None), (200_000, 2, 2, None)]:
        yield from rows_for(table(*shape), table(*shape, seed=1)[0], target)


def hard_rows() -> Iterator[Row]:
    """The shapes on which the lead is smallest."""

    def logistic(X: np.ndarray, y: np.ndarray, target: float, note: str = "") -> Iterator[Row]:
        return rows_for((X, y), X, target, note, only="logistic")

    scene = LdaVsLogistic(outliers=30).sample()
    yield from logistic(scene.X, scene.y, 4, ", far outliers")
    yield from logistic(*table(500, 10), 4)
    yield from logistic(*table(600, 13, 6), 4)
    yield from logistic(*table(20_000, 30), 2)
    X, y = table(40_000, 30)
    kept = np.r_[np.flatnonzero(y == 0)[:19_400], np.flatnonzero(y == 1)[:600]]
    yield from logistic(X[np.sort(kept)], y[np.sort(kept)], 2, ", 3% in one")
    X, y = table(30_000, 20)
    yield from logistic(X / np.sqrt(np.random.RandomState(1).chisquare(3, X.shape) / 3), y, 2, ", heavy tails")
    X, y = table(20_000, 10, 4)
    yield from logistic(X + 5 * (y == 0)[:, None], y, 2, ", one far off")
    yield from logistic(*table(20_000, 10, 4, gap=5), 2, ", all far apart")
    for shape, target in ((500, 6, 3), 4), ((30_000, 10), 2):
        X, y = table(*shape)
        X = np.column_stack([X, np.eye(4)[np.random.RandomState(2).randint(4, size=len(X))]])
        for row in rows_for((X, y), X, target, ", one column redundant"):
            if not isinstance(row.model, QDA):  # scikit-learn's refuses, and so does its LDA by eigenvectors
                row.peers.pop("eigen", None)
                yield row
    X, y = table(10_000, 200)
    yield from logistic(X, y, 2)
    yield from logistic(X.cumsum(axis=1), y, 2, ", correlated")
    X, y = table(30_000, 40)
    yield from rows_for((X := np.asfortranarray(X), y), X, 2, ", Fortran order")


def knn_rows() -> Iterator[Row]:
    for rows, cases, features, k, metric, target in [
        (200, 200, 2, 15, "euclidean", 2),
        (500, 500, 6, 5, "euclidean", 2),
        (20_000, 5000, 6, 5, "euclidean", 1),
        (20_000, 5000, 10, 50, "euclidean", 1),
        (50_000, 10_000, 6, 15, "euclidean", 1),
        (30_000, 3000, 30, 5, "euclidean", 1),
        (20_000, 2000, 6, 5, "manhattan", 1),
        (20_000, 1000, 20, 5, "manhattan", 1),
        (5000, 1000, 300, 5, "euclidean", None),
        (3000, 3000, 2, 5, "euclidean", None),
        (20_000, 5000, 2, 5, "euclidean", None),
        (200_000, 20_000, 2, 15, "euclidean", None),
    ]:
        name = f"kNN, {metric}, k = {k}, {rows:,} rows x {features}, {cases:,} cases"
        job = fit_and_predict(table(rows, features), table(cases, features, seed=1)[0])
        yield Row(name, target, KNN(k, metric), nearest(k, rows, features, metric), job)
    x = table(300, 1)[0]
    job = fit_and_predict((x, np.sin(x[:, 0])), np.linspace(-3, 3, 400)[:, None])
    peers = nearest(15, 300, 1, kind=KNeighborsRegressor)
    yield Row("kNN regression, k = 15, 300 rows x 1, 400 cases", None, KNNRegressor(15), peers, job)


def grid_rows() -> Iterator[Row]:
    def row(side: int, rows: int, classes: int, k: int, metric: str = "euclidean", target: float | None = None) -> Row:
        train, axis = table(rows, 2, classes), np.linspace(-4, 4, side)
        points = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
        name = f"kNN grid, {side} x {side}, {metric}, k = {k}, {rows:,} rows, {classes} classes"
        peers, peer_job = nearest(k, rows, 2, metric), fit_and_predict(train, points)
        return Row(name, target, KNN(k, metric), peers, lambda knn: knn.fit(*train).predict_grid(axis, axis), peer_job)

    yield from (row(200, 200, 2, k, target=10) for k in (1, 15, 99))
    yield from (row(200, 200, 2, 15, "manhattan"), row(200, 200, 5, 15), row(200, 1000, 2, 15))
    yield from (row(200, 20_000, 2, 15), row(500, 200, 2, 15))


def every_k_rows() -> Iterator[Row]:
    def row(rows: int, cases: int, features: int, ks: list[int], target: float | None) -> Row:
        train, (X, y) = table(rows, features), table(cases, features, seed=1)

        def ours(model: KNN) -> np.ndarray:
            return model.fit(*train).errors_by_k(X, y, ks[-1])[np.subtract(ks, 1)]

        def theirs(model: Any) -> list[float]:
            return [1 - model.set_params(n_neighbors=k).fit(*train).score(X, y) for k in ks]

        name = f"kNN error for every k to {ks[-1]} (against {len(ks)} fits), {rows:,} x {features}, {cases:,} cases"
        return Row(name, target, KNN(1), nearest(1, rows, features), ours, theirs)

    yield row(7000, 3000, 6, [1, 5, 10, 25, 50, 100, 200], 8)
    yield row(200, 2000, 2, [1, 3, 5, 9, 15, 45, 99], None)


def leave_one_out_rows() -> Iterator[Row]:
    def row(name: str, model: Any, peers: dict[str, Any], rows: int, features: int, target: float | None) -> Row:
        X, y = table(rows, features)
        return Row(
            f"leave-one-out, {name}, {rows} rows x {features}",
            target,
            model,
            peers,
            lambda model: loo_predict(model, X, y),
            lambda model: cross_val_predict(model, X, y, cv=LeaveOneOut()),
        )

    for rows, features in [(150, 4), (500, 10)]:
        for name, (model, peers) in (parametric() | {"kNN": (KNN(5), nearest(5, rows, features))}).items():
            yield row(name, model, peers, rows, features, 100 if name in ("LDA", "QDA", "kNN") else None)


def resampling_rows() -> Iterator[Row]:
    def row(name: str, rows: int, features: int, target: float | None) -> Row:
        (X, y), (model, peers) = table(rows, features), parametric()[name]
        samples = X + 0.5 * np.random.RandomState(1).randn(50, rows, features)
        return Row(
            f"50 resampled fits, {name}, {rows:,} rows x {features}",
            target,
            model,
            peers,
            lambda model: Fitted(model.fit_many(samples, y)[-1], X),
            lambda model: Fitted([model.fit(sample, y) for sample in samples][-1], X),
        )

    for size in [(200, 2, 20), (1000, 5, None)]:
        yield from (row(name, *size) for name in ("LDA", "QDA", "logistic"))


@dataclass
class Fitted:
    """A model whose predictions are wanted for the comparison, but are no part of the work timed."""

    model: Any
    X: np.ndarray


def best_time(job: Job, model: Any) -> tuple[float, Any]:
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1" or isinstance(model, KNN | KNNRegressor):
        time.sleep(0.12)  # BLAS and OpenMP threads spin for a while after their work, which would slow the other side
    model, times, result = deepcopy(model), [], None
    while sum(times) < SECONDS or (len(times) < 3 and sum(times) < 3 * SECONDS):
        with warnings.catch_warnings():  # scikit-learn's threads can wipe the filters, and it then warns at every call
            start = time.perf_counter()
            result = job(model)
            times.append(time.perf_counter() - start)
    return min(times), result.model.predict(result.X) if isinstance(result, Fitted) else result


def at_equal_accuracy(row: Row, train: Table, setting: str, ours: float) -> str:
    """How far short the quickest setting stops, and the ratio to the quickest that comes `AS_CLOSE`."""
    (X, y), deviance = train, deepcopy(row.model).fit(*train).deviance_

    def shortfall(peer: Any) -> float:
        return -2 * np.log(peer.fit(X, y).predict_proba(X)[np.arange(len(y)), y]).sum() - deviance

    times = []
    for peer in deepcopy(row.peers).values():
        tightened = (peer.set_params(tol=10.0**-digits, max_iter=500) for digits in (4, 5, 6, 7, 8, 10, 12))
        if any(shortfall(tighter) < AS_CLOSE for tighter in tightened):
            times.append(best_time(row.job, peer)[0])
    ratio = f"{min(times) / ours:.1f}x" if times else "never as close"
    return f"{shortfall(deepcopy(row.peers[setting])):.0e}; {ratio}"


def race(row: Row) -> tuple[float, float, str, float]:
    """Our time, scikit-learn's, its quickest setting, and the share of equal answers."""
    ours, answers = best_time(row.job, row.model)
    timed = {setting: best_time(row.peer_job or row.job, peer) for setting, peer in row.peers.items()}
    setting, (theirs, peer_answers) = min(timed.items(), key=lambda item: item[1][0])
    # A machine's speed drifts, so both go again.
    ours = min(ours, best_time(row.job, row.model)[0])
    theirs = min(theirs, best_time(row.peer_job or row.job, row.peers[setting])[0])
    return ours, theirs, setting, np.isclose(np.ravel(answers), np.ravel(peer_answers), rtol=0, atol=0.01).mean()


def measure(row: Row) -> str:
    ours, theirs, setting, agree = race(row)
    target = "" if row.target is None else f"{row.target}x" + " **missed**" * (theirs / ours < row.target)
    times = f"{ours * 1e3:.2f} | {theirs * 1e3:.2f} | {setting}"
    equal = at_equal_accuracy(row, row.train, setting, ours) if row.train else ""
    return f"| {row.name} | {times} | {theirs / ours:.1f}x | {target} | {agree:.1%} | {equal} |"


def hurry_scikit_learn() -> None:
    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
    warnings.filterwarnings("ignore", module="sklearn")


def main(words: list[str]) -> None:
    hurry_scikit_learn()
    groups = [parametric_rows, hard_rows, knn_rows, grid_rows, every_k_rows, leave_one_out_rows, resampling_rows]
    rows = [row for group in groups for row in group()]
    rows = [r for r in rows if all(word.lower() in r.name.lower() + " target" * bool(r.target) for word in words)]
    if not rows:
        sys.exit(f"No row contains {' and '.join(words)}. Try knn, grid, lda, leave-one-out, resampled or target.")
    print(f"numpy {np.__version__}, scikit-learn {sklearn.__version__}\n")
    print("| Work | Ours (ms) | scikit-learn (ms) | Its setting | Ratio | Target | Agree | At equal accuracy |")
    print("|---|--:|--:|---|--:|---|--:|--:|")
    for row in rows:
        print(measure(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
