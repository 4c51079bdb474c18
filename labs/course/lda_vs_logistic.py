from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import param

from ...core import KNN, LDA, Gaussian, LeastSquares, Logistic, Population
from ...core.arrays import Floats
from .. import kit
from ..kit import FOLDED, Axis, Boundary, Frame, Sample, View, cached, later, slow, try_fit
from ..kit.data import shapes

PLANE = View(Axis("x₁", -7, 9), Axis("x₂", -4.5, 6.5), equal=True)
# The penguins are the same plane in millimetres, so that one cluster position serves both.
MM_PER_UNIT, MM_ORIGIN = 4, np.array([44, 188])
PENGUIN_PLANE = View(Axis("Bill length (mm)", 16, 80), Axis("Flipper length (mm)", 170, 214), equal=True)
REGIONS_EDGE = kit.pen_for(KNN).keyed("regions")
MODELS = {"LDA": "lda", "Logistic": "logistic", "kNN": "knn"}
PENGUINS = (PENGUIN_PLANE.x.label, PENGUIN_PLANE.y.label), ("Adelie", "Chinstrap")
FAR, SCATTER = np.array([6, 5]), 0.35  # of the cluster on other real data, in standard deviations
MADE_UP = "The far-away points are made up."
STANDARDISED = "kNN and the angle take the features standardised."


class LdaVsLogistic(kit.SimulatedOrReal, kit.Editable):
    """A generative and a discriminative line on the same sample, with a far cluster that can be moved."""

    title = "LDA against logistic regression"
    question = "Why do far-away points tilt one straight boundary and leave the other alone?"
    two_classes = True
    simulated_only = ("correlation", "separation", "n", "cluster_x", "cluster_y")

    outliers = param.Integer(0, bounds=(0, 60), label="Outliers")
    correlation = param.Number(0.0, bounds=(-0.9, 0.9), step=0.02, label="Within-class correlation")
    k = param.Integer(15, bounds=(1, 149), step=2, label="Neighbours k", doc="Odd, so that no vote is tied")
    lda = param.Boolean(True, label="LDA")
    logistic = param.Boolean(True, label="Logistic")
    knn = param.Boolean(True, label="kNN")
    influence = param.Selector(
        objects={"Equal": "none", "Pull on LDA": "lda", "Pull on logistic": "logistic"}, label="Point size"
    )
    data = kit.data_menu()
    separation = param.Number(1.6, bounds=(0, 6), step=0.1, label="Class separation", precedence=FOLDED)
    n = param.Integer(100, bounds=(5, 500), step=5, label="Points in each class, n", precedence=FOLDED)
    cluster_x = param.Number(7.5, bounds=(-6.5, 8.5), step=0.05, label="Cluster across", precedence=FOLDED)
    cluster_y = param.Number(5.0, bounds=(-4, 6), step=0.05, label="Cluster up", precedence=FOLDED)
    mistakes = param.Selector(objects={**MODELS, "No model": "none"}, label="Ring the mistakes of", precedence=FOLDED)

    def frame(self) -> Frame:
        sample, truth = self.sample(), self.population() if self.shows_truth else None
        shown, numbers = self.shown(), self.lesson_numbers()
        lines = [fit for name, fit in shown.items() if name != "knn"]
        resampled = reversed(shown) if self.resample else ()
        layers = [
            kit.Regions(shown.get("knn"), sample.classes, legend=True, detail=self.grid_detail()),
            self.knn and Boundary(shown["knn"], REGIONS_EDGE, 1.5, detail=self.grid_detail()),
            *(later(self.resampled, name) for name in resampled),
            *kit.fitted_ellipses(shown.get("lda")),
            kit.Points.of(sample, self.sizes_by_pull()),
            self.later_if_large(self.rings) if self.mistakes == "knn" else self.rings(),
            truth and Boundary(truth.bayes_rule()),
            *map(Boundary, lines),
            kit.Handle("cluster", "Far-away cluster", *self.cluster()),
        ]
        return Frame(
            plots=[kit.Plot(self.view(), layers, key="data")],
            readouts=[
                self.later_if_large(self.error_table) if self.knn else self.error_table(),
                len(lines) == 2 and kit.Readout("Angle between the lines", numbers["angle"], "angle"),
                *(kit.log_odds_formula(fit, any_units=self.in_other_units()) for fit in lines),
            ],
            notices=kit.fit_notices(*shown.values()),
            numbers=numbers,
            data=sample,
            fits=[*shown.values()],
        )

    def shown(self) -> dict[str, Any]:
        return {name: self.fit(name) for name in MODELS.values() if getattr(self, name)}

    def rings(self) -> kit.Layer | None:
        shown = self.mistakes != "none" and getattr(self, self.mistakes)
        return kit.Rings.on_mistakes(self.fit(self.mistakes), self.sample()) if shown else None

    def error_table(self) -> kit.Table:
        truth, note = self.population() if self.shows_truth else None, "True: on new points, without outliers."
        return kit.error_table([*self.shown().values()], self.sample(), truth, note=note)

    def lesson_numbers(self) -> dict[str, kit.Value]:
        fits = {name: self.fit(name) for name in ("lda", "logistic")}
        slopes = {f"{name}_{i + 1}": fit.coef_[0, i] if fit else np.nan for name, fit in fits.items() for i in (0, 1)}
        shown = kit.precise if self.in_other_units() else kit.number
        tilts = {f"{name}_tilt": self.tilt(fit) for name, fit in fits.items()}
        angle = kit.angle_between(fits["lda"], fits["logistic"], self.units())
        return {"angle": angle, **tilts, **{name: shown(b) for name, b in slopes.items()}}

    def tilt(self, fit: Any) -> kit.Value:
        """How far its line is from upright."""
        across, up = abs(fit.coef_[0] * self.units()) if fit else (np.nan, np.nan)
        return kit.number(float(np.degrees(np.arctan2(up, across))), 1, "°")

    def data_notes(self) -> list[str]:
        return [
            MADE_UP * bool(self.outliers),
            *super().data_notes(),
            self.naming_note(),
            STANDARDISED * self.in_other_units(),
        ]

    def usual_features(self) -> Sequence[str]:
        return PENGUINS[0] if self.data == "penguins" else super().usual_features()

    def on_penguin_plane(self) -> bool:
        return self.data == "penguins" and (tuple(self.picked_features()), tuple(self.picked_classes())) == PENGUINS

    def in_other_units(self) -> bool:
        return self.real and not self.on_penguin_plane()

    @cached
    def units(self) -> Floats:
        """What counts as a step of 1 along each axis."""
        return self.standard_units()[1] if self.in_other_units() else np.full(2, MM_PER_UNIT if self.real else 1)

    def cluster(self) -> Floats:
        if self.in_other_units():
            return self.place(usual=self.far_corner())
        place = np.array([self.cluster_x, self.cluster_y])
        return self.place(usual=MM_ORIGIN + MM_PER_UNIT * place) if self.real else place

    @cached
    def far_corner(self) -> Floats:
        """Far out on the second class's side of the feature that tells most, and high in the other."""
        sample, (mean, spread) = self.real_sample(), self.standard_units()
        lead = (sample.X[sample.y == 1].mean(axis=0) - mean) / spread
        return self.possible(mean + np.where(lead == -abs(lead).max(), -1, 1) * FAR * spread)

    def possible(self, X: Floats) -> Floats:
        """A made-up point has one of a text feature's two values, like any other."""
        return np.where([bool(column.ticks) for column in self.picked_columns()], X > 0.5, X)

    @cached
    def view(self) -> View:
        if not self.in_other_units():
            return PENGUIN_PLANE if self.real else PLANE
        held = np.vstack(
            [self.real_sample().X, self.possible(self.far_corner() + np.outer([-2, 2], SCATTER * self.units()))]
        )
        return self.view_holding(held)

    @cached
    def population(self) -> Population:
        return shapes.correlated_pair(self.separation, self.correlation)

    def with_cluster(self) -> Population:
        """The far-away points are drawn as a third group, and then counted as class 1."""
        return Population([*self.population().classes, Gaussian([self.cluster_x, self.cluster_y], np.eye(2) / 4)])

    @cached
    def sample(self) -> Sample:
        X, group = self.with_cluster().sample([self.n, self.n, self.outliers], self.seed)
        if not self.real:
            return self.edited(Sample(X, np.minimum(group, 1), ids=kit.point_ids(group)), PLANE)
        scatter = (X[group == 2] - [self.cluster_x, self.cluster_y]) * self.units()
        rows = self.real_sample()
        if self.in_other_units():
            return rows.extended(self.possible(self.cluster() + 2 * SCATTER * scatter), label=1)
        ids = kit.point_ids(np.append(rows.y, group[group == 2]), first_group=3)
        return self.edited(replace(rows.extended(self.cluster() + scatter, label=1), ids=ids), PENGUIN_PLANE)

    def model(self, name: str) -> Any:
        if name != "knn":
            return {"lda": LDA, "logistic": Logistic}[name]()
        return self.standardising(KNN(self.k)) if self.in_other_units() else KNN(self.k)

    @cached
    def fit(self, name: str) -> Any:
        return try_fit(self.model(name), self.sample())

    def refits(self, model: Any) -> list[Any]:
        if self.real:
            return super().refits(model)
        samples, group = self.with_cluster().samples([self.n, self.n, self.outliers], self.seed, kit.RESAMPLES)
        return model.fit_many(samples, np.minimum(group, 1))

    @slow
    def resampled(self, name: str) -> kit.Bundle:
        return self.refitted_boundaries(self.model(name), self.view())

    def sizes_by_pull(self) -> Floats | None:
        """Each fit balances the pulls (y − fitted value) · x. Least squares on 0 and 1 has exactly LDA's direction."""
        if self.influence == "none":
            return None
        sample, by_lda = self.sample(), self.influence == "lda"
        fit: Any = try_fit(LeastSquares(), sample) if by_lda else self.fit("logistic")
        if not fit:
            return None
        residuals = sample.y - (fit.scores(sample.X) if by_lda else fit.predict_proba(sample.X))[:, 1]
        offsets = (sample.X - np.median(sample.X, axis=0)) / self.units()
        return np.clip(11 * np.sqrt(abs(residuals) * np.sqrt(1 + (offsets**2).sum(axis=1))), 2.5, 40)
