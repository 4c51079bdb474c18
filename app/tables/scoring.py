"""How well one method's predictions match the truth, in a form that stays small however many rows there are."""

from dataclasses import dataclass

import numpy as np

from ...core import Confusion, Roc, confusion_matrix, error_rate, roc_curve
from ...core.checks import Floats, Indices

THRESHOLDS = np.arange(101) / 100
CURVE_POINTS = 120


@dataclass(frozen=True, eq=False)
class OneAgainstRest:
    """One class as the positive one. The curve is thinned, but keeps the exact point for each of THRESHOLDS."""

    roc: Roc
    auc: float
    positives: int
    negatives: int

    def confusion(self, threshold: float) -> Confusion:
        """Of the rule "positive when the probability exceeds the threshold". The positive class is 1."""
        place = np.count_nonzero(self.roc.thresholds > threshold)
        alarms = round(self.roc.false_positive_rate[place] * self.negatives)
        caught = round(self.roc.true_positive_rate[place] * self.positives)
        counts = [[self.negatives - alarms, alarms], [self.positives - caught, caught]]
        return Confusion(np.arange(2), np.array(counts))


@dataclass(frozen=True, eq=False)
class Score:
    error: float
    confusion: Confusion
    by_class: dict[int, OneAgainstRest]  # for each class that some of the rows have and some lack


def score(y: Indices, predicted: Indices, probabilities: Floats) -> Score:
    counts = np.bincount(y, minlength=probabilities.shape[1])
    mixed = [k for k in range(probabilities.shape[1]) if 0 < counts[k] < len(y)]
    by_class = {k: _against_rest(roc_curve(y, probabilities[:, k], k), int(counts[k]), len(y)) for k in mixed}
    return Score(error_rate(y, predicted), confusion_matrix(y, predicted), by_class)


def _against_rest(roc: Roc, positives: int, rows: int) -> OneAgainstRest:
    x, y = roc.false_positive_rate, roc.true_positive_rate
    evenly = np.searchsorted(x + y, np.linspace(0, 2, CURVE_POINTS))
    kept = np.unique(np.concatenate([evenly, np.maximum(evenly - 1, 0), np.searchsorted(-roc.thresholds, -THRESHOLDS)]))
    return OneAgainstRest(Roc(roc.thresholds[kept], x[kept], y[kept]), roc.auc, positives, rows - positives)
