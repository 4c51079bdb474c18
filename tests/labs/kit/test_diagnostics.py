import numpy as np
import pytest

from boundarylab.core import confusion_matrix, roc_curve
from boundarylab.labs.kit import INK, ErrorByK, RocCurve, confusion_table, error_by_k_plot, roc_plot

Y = np.arange(4000) % 5 == 0
SCORES = np.random.RandomState(0).normal(Y).round(2)


@pytest.mark.parametrize("threshold", [-9, 0, 0.5, 0.505, 9])
def test_the_dot_on_an_roc_curve_is_the_rule_at_that_threshold(threshold):
    dot = roc_plot(RocCurve(roc_curve(Y, SCORES, True), INK, threshold)).marks()[-1]
    assert (dot.x[0], dot.y[0]) == (np.mean(SCORES[~Y] > threshold), np.mean(SCORES[Y] > threshold))


def test_a_long_roc_curve_is_thinned_but_keeps_its_ends_and_its_area():
    roc = roc_curve(Y, SCORES, True)
    line = roc_plot(RocCurve(roc, INK)).marks()[-1]
    assert len(line.x) < len(roc.thresholds) / 3
    assert (line.x[0], line.y[0], line.x[-1], line.y[-1]) == (0, 0, 1, 1)
    assert np.trapezoid(line.y, line.x) == pytest.approx(roc.auc, abs=1e-3)


def test_the_confusion_table_has_the_true_classes_in_its_rows():
    table = confusion_table(confusion_matrix([0, 0, 0, 2], [0, 2, 2, 2]), ["a", "b", "c"])
    assert [table[row, column] for row in "ac" for column in "ac"] == [1, 2, 0, 1]


def test_errors_are_drawn_from_k_of_one_with_the_picked_k_marked():
    guide, line, dot = error_by_k_plot(ErrorByK([0.3, 0.1, 0.2], picked=2), max_k=3, k=3).marks()
    assert (guide.x, line.x.tolist()) == ([3, 3], [1, 2, 3])
    assert (dot.x[0], dot.y[0]) == (2, 0.1)
