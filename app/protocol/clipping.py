"""A browser works out every dash of a line, also those far outside the plot, and a steep fit can have millions."""

from dataclasses import replace

import numpy as np

from ...labs.kit import Mark, View

LOW, HIGH = -1, 2  # the box that is kept, in fractions of the axes


def without_far_dashes(mark: Mark, view: View) -> Mark:
    """A dashed line with each of its segments cut to a box around the view, as by Liang and Barsky."""
    if mark.kind != "line" or mark.pen.dash == "solid":
        return mark
    with np.errstate(all="ignore"):
        corners = np.array([view.x.fraction(mark.x), view.y.fraction(mark.y)])
        if not ((corners < LOW) | (corners > HIGH)).any():
            return mark
        start, step = corners[:, :-1], np.diff(corners)
        enters, leaves = np.sort([(LOW - start) / step, (HIGH - start) / step], axis=0)
        first, last = enters.max(axis=0, initial=0), leaves.min(axis=0, initial=1)
        # For each segment: its two new ends, and then a lift of the pen unless the next goes on from there.
        ends = start[..., None] + step[..., None] * np.column_stack([first, last, first * np.nan])
        inside = first < last
        u, v = ends[:, np.column_stack([inside, inside, ~inside | (last < 1)])]
    return replace(mark, x=view.x.at(u), y=view.y.at(v))
