import numpy as np
import pytest

from boundarylab.app.course.built_in import BUILT_IN
from boundarylab.app.protocol.clipping import without_far_dashes
from boundarylab.app.protocol.frames import answer_frame
from boundarylab.app.protocol.wire import unpack
from boundarylab.core import Logistic
from boundarylab.labs.kit import Axis, Mark, View, pen_for

VIEW, DASHED, GAP = View(Axis("x", 0, 1), Axis("y", 0, 1)), pen_for(Logistic), (np.nan, np.nan)


def clipped(corners, view=VIEW):
    """The corners of the line that is sent, with repeats left out."""
    mark = without_far_dashes(Mark("line", *np.transpose(corners), DASHED), view)
    sent = np.column_stack([mark.x, mark.y])
    return sent[np.append(True, ~np.isclose(sent[1:], sent[:-1], equal_nan=True).all(axis=1))]


@pytest.mark.parametrize(
    ("corners", "expected"),
    [
        ([(0, -1000), (1, 1000)], [(0.4995, -1), (0.501, 2), GAP]),
        ([(0.5, -9), (0.5, 0.5), (0.7, 0.6), (9, 0.6)], [(0.5, -1), (0.5, 0.5), (0.7, 0.6), (2, 0.6), GAP]),
        ([(0, 0), (0, 9), (1, 9), (1, 0)], [(0, 0), (0, 2), GAP, (1, 2), (1, 0)]),
        ([(0, 0), (1, 1), GAP, (1, 0), (9, 0)], [(0, 0), (1, 1), GAP, (1, 0), (2, 0), GAP]),
        ([(0, 0), (1, 1), (1, np.inf)], [(0, 0), (1, 1), GAP]),
        ([(-3, 100), (100, -3)], [GAP]),
    ],
)
def test_a_dashed_line_is_cut_outside_the_view_and_stays_one_stroke_within(corners, expected):
    np.testing.assert_allclose(clipped(corners), expected)


def test_on_a_log_axis_the_line_keeps_the_slope_that_is_seen():
    view = View(Axis("x", 0, 1), Axis("y", 1, 10, log=True))
    np.testing.assert_allclose(clipped([(0, 1), (1, 1e8)], view), [(0, 1), (0.25, 100), GAP])


def test_the_log_odds_of_separated_classes_are_sent_no_farther_than_they_can_be_seen():
    header, numbers = unpack(answer_frame(BUILT_IN, {"lab": "logistic", "fields": {"separation": "4.25"}}))
    plot = next(plot for plot in header["plots"] if plot["key"] == "plot.log-odds")
    start, length = next(mark["y"] for mark in plot["marks"] if mark["key"] == "layer.logistic")
    assert np.nanmax(numbers[start : start + length]) == pytest.approx(2 * plot["y"]["high"] - plot["y"]["low"], 1e-3)
