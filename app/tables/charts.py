"""An analysis as plots, for the lab and the report alike."""

import re
from typing import Any

import numpy as np

from ...core import KNN, Pipeline, Standardise
from ...core.checks import Floats
from ...labs import kit
from ...labs.kit import Axis, Dots, Pen, Plot, Sample, View
from ...labs.kit.diagnostics import CROSS_VALIDATED, TEST, TRAINING, ErrorByK
from .analysis import Analysis
from .methods import KINDS
from .wording import quoted, shortened

MOST_BARS = 15


def method_pen(method: str) -> Pen:
    return kit.pen_for(KINDS[method])


def plot_text(name: str, most: int = 50) -> str:
    """Bokeh typesets whatever stands between $$ and $$, \\( and \\), or \\[ and \\]. A word joiner keeps it text."""
    return re.sub(r"(?<=\$)(?=\$)|(?<=\\)(?=[(\[])", "\u2060", shortened(name, most))


def _rows_axis(names: list[str]) -> tuple[Axis, Floats]:
    """The first name stands at the top."""
    places = np.arange(len(names), 0, -1.0)
    return Axis("", 0.4, len(names) + 0.6, ticks=dict(zip(places.tolist(), names, strict=True))), places


def errors_plot(analysis: Analysis) -> Plot:
    outcomes = analysis.outcomes.values()
    rows, places = _rows_axis([method_pen(method).name for method in analysis.outcomes])
    folds = np.array([outcome.fold_errors for outcome in outcomes])
    training = [outcome.train_error for outcome in outcomes]
    tests = [outcome.test.error for outcome in outcomes if outcome.test]
    top = 1.06 * max(folds.max(), *training, *tests, 0.01)
    lowest, highest = (np.column_stack([end, places]) for end in (folds.min(axis=1), folds.max(axis=1)))
    layers = [
        kit.Guide(x=analysis.outcomes["null"].cv.error, pen=Pen(colour="muted", dash="dotted")),
        kit.Segments(lowest, highest, kit.ACCENT, 2, 0.35),
        Dots(folds.ravel(), places.repeat(analysis.folds), kit.ACCENT.named("One fold"), 7, 0.45),
        Dots([outcome.cv.error for outcome in outcomes], places, CROSS_VALIDATED._replace(marker="diamond"), 15),
        Dots(training, places + 0.24, TRAINING._replace(marker="inverted_triangle", dash="solid"), 10),
        bool(tests) and Dots(tests, places - 0.24, TEST._replace(marker="square"), 10),
    ]
    return Plot(View(Axis("Error", -0.02 * top, top, percent=True), rows), layers, "The error of each method")


def roc_plot(analysis: Analysis, positive: int, on_test: bool, threshold: float | None = None) -> Plot:
    curves = [
        kit.RocCurve(against.roc, method_pen(method), threshold)
        for method, score in analysis.scores(on_test).items()
        if method != "null" and (against := score.by_class.get(positive))
    ]
    return kit.roc_plot(*curves, title=f"ROC curves for {quoted(analysis.classes[positive])}, {scored_on(on_test)}")


def scored_on(on_test: bool) -> str:
    return "on the test rows" if on_test else "cross-validated"


def k_plot(analysis: Analysis) -> Plot | None:
    tuning = analysis.tuning
    if tuning is None:
        return None
    pens = {True: kit.ACCENT.named("Standardised"), False: Pen("As they are", "muted", "dashed")}
    curves = [
        ErrorByK(errors, pens[scaled], tuning.k if scaled == tuning.scaled else None)
        for scaled, errors in tuning.errors.items()
    ]
    judged = (
        f"on {tuning.judged_rows:,} held-out training rows" if tuning.judged_rows else "leaving out each row in turn"
    )
    top = 1.15 * max(0.01, *(errors.max() for errors in tuning.errors.values()))
    title = f"kNN's error against k, {judged}"
    return kit.error_by_k_plot(*curves, max_k=len(tuning.errors[True]), top=top, bottom=-0.02 * top, title=title)


def importance_plot(analysis: Analysis, method: str) -> Plot | None:
    outcome = analysis.outcomes.get(method)
    if outcome is None or method == "null":
        return None
    order = np.argsort(-outcome.importance.mean(axis=1), kind="stable")[:MOST_BARS]
    rises, pen = outcome.importance[order], method_pen(method)
    rows, places = _rows_axis([plot_text(analysis.features[j].name, 22) for j in order])
    low, high = min(rises.min(), 0), max(rises.max(), 0.01)
    across = Axis("Rise in error when shuffled", low - 0.03 * (high - low), high + 0.05 * (high - low), percent=True)
    layers = [
        kit.Bars(places, rises.mean(axis=1), pen.named("Mean"), alpha=0.5, horizontal=True),
        Dots(rises.ravel(), places.repeat(analysis.folds), pen.named("One fold"), 6, 0.8),
    ]
    first = f": the first {len(order)} of {len(analysis.features)}" if len(order) < len(analysis.features) else ""
    title = f"Permutation importance for {pen.name}, on {outcome.importance_rows:,} held-out rows{first}"
    return Plot(View(across, rows), layers, title)


def plane_sample(analysis: Analysis, axes: str, across: int, up: int) -> Sample:
    """The pictured rows on the LDA or PCA axes, or else on two terms. A term chosen twice is taken once."""
    planes = analysis.planes
    source = planes.projections.get(axes, planes.terms)
    columns = list(dict.fromkeys([across, up] if source is planes.terms else [0, 1]))
    return Sample(source.X[:, columns], planes.y, tuple(source.names[j] for j in columns), analysis.classes)


def plane_fit(sample: Sample, method: str, k: int) -> object:
    model = Pipeline(Standardise(), KNN(k)) if method == "knn" else KINDS[method]()
    model.names = sample.features
    return kit.try_fit(model, sample)


def plane_plot(sample: Sample, fit: object, rows_used: int) -> Plot:
    """On a single feature the points are spread upwards at random, and the fit ignores their height."""
    X, axes = sample.X, [_axis(name, values) for name, values in zip(sample.features, sample.X.T, strict=True)]
    extent, pen = "two-dimensional fit", kit.pen_for(fit)
    if len(axes) == 1:
        X = np.column_stack([X, np.random.RandomState(0).uniform(0.05, 0.95, len(X))])
        axes, fit, extent = (
            [*axes, Axis("Spread out at random", 0, 1, ticks={})],
            fit and _Upright(fit),
            "fit to one feature",
        )
    pictured = f", on a random {len(X):,} of {rows_used:,} rows" if len(X) < rows_used else ""
    points = kit.Points.of(Sample(X, sample.y, classes=tuple(shortened(name, 30) for name in sample.classes)))
    model = fit or None
    detail = grid_detail(sample, fit)
    layers = [
        kit.Regions(model, sample.classes, detail=detail),
        points,
        model and kit.Boundary(model, pen, 2, detail=detail),
    ]
    return Plot(View(axes[0], axes[1]), layers, f"A {extent}: {pen.name} sees only what is drawn here{pictured}")


def grid_detail(sample: Sample, fit: object) -> float:
    """kNN's grid costs more with each class, and far more where rows coincide, since all of those must vote."""
    if not hasattr(fit, "predict_grid") or sample.X.shape[1] == 1:
        return 1
    distinct = len(np.unique(sample.X[:, 0] + 1j * sample.X[:, 1]))
    few_values = min(len(np.unique(values)) for values in sample.X.T) <= 10
    return min(1, 3 / len(sample.classes), 0.1 if few_values or distinct < len(sample.y) / 2 else 1)


class _Upright:
    """A fit to one feature, as a rule in the plane."""

    def __init__(self, model: Any) -> None:
        self.model, self.classes_ = model, model.classes_
        if hasattr(model, "coef_"):
            self.coef_, self.intercept_ = np.pad(model.coef_, [(0, 0), (0, 1)]), model.intercept_

    def predict(self, X: Floats) -> np.ndarray:
        places, rows = np.unique(X[:, 0], return_inverse=True)
        return self.model.predict(places[:, None])[rows]


def _axis(name: str, values: Floats) -> Axis:
    low, high = float(values.min()), float(values.max())
    margin = max(0.06 * (high - low), 1e-9 * abs(high)) if high > low else max(1, abs(high) / 10)
    return Axis(plot_text(name), low - margin, high + margin)
