"""Fast kernel: for each query, a short list of rows that is certain to hold its k nearest and their ties.

Space is cut into boxes so that far rows are never looked at. The rest are compared in single precision, a block
at a time, with a margin for its rounding. A length here is Σ|difference|^power, which needs no square root.
Points and queries are stored one feature to a line.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .checks import Floats, Indices

Singles = NDArray[np.float32]

ROUNDING = float(np.finfo(np.float32).eps)
WIDEST_TIE = 1e-4  # lengths that count as equal differ by this share at most
BLOCK = 1 << 18  # pairs compared at once, to stay in the processor's cache
BOX = 64  # most rows in a box
GROUP = 128  # most queries that look in the same boxes


class Shortlist:
    def __init__(self, points: Floats, power: int) -> None:
        self.points, self.power = points, power

    def blocks(self, queries: Floats, k: int) -> Iterator[tuple[Indices, Indices, Indices]]:
        """Yield: which queries, how many rows each has on its list, and those lists end to end."""
        features, size = self.points.shape
        if queries.shape[1] < 4 * GROUP or size < max(3000, 16 * k, 200 << features):
            yield from _Comparison(self.points, queries, self.power).blocks(k)
            return
        for group, real in zip(*_cut(queries, GROUP), strict=True):
            asked = group[real]
            rows = self._rows_near(queries[:, asked], k)
            comparison = _Comparison(self.points.take(rows, axis=1), queries[:, asked], self.power)
            for block, counts, listed in comparison.blocks(k):
                yield asked[block], counts, rows[listed]

    def _rows_near(self, queries: Floats, k: int) -> Indices:
        """The rows of every box that can hold a neighbour of one of these queries."""
        boxes, real, low, high = self._boxes
        gaps = np.maximum(low - queries.max(axis=1)[:, None], queries.min(axis=1)[:, None] - high)
        gaps = (np.maximum(gaps, 0) ** self.power).sum(axis=0)
        # The k-th neighbour among the closest boxes limits how far away the true one can be.
        enough = 4 * k // BOX + 2
        close = gaps <= np.partition(gaps, enough)[enough]
        reach = _Comparison(self.points.take(boxes[close][real[close]], axis=1), queries, self.power).reach(k)
        close = np.flatnonzero(gaps <= reach.max())
        gaps = np.zeros((len(reach), len(close)))
        for x, lows, highs in zip(queries[:, :, None], low[:, close], high[:, close], strict=True):
            gaps += np.maximum(np.maximum(lows - x, x - highs), 0) ** self.power
        close = close[(gaps <= reach[:, None]).any(axis=0)]
        return boxes[close][real[close]]

    @cached_property
    def _boxes(self) -> tuple[Indices, NDArray[np.bool_], Floats, Floats]:
        boxes, real = _cut(self.points, BOX)
        inside = self.points.take(boxes.T, axis=1)
        return boxes, real, inside.min(axis=1), inside.max(axis=1)


def _cut(points: Floats, most: int) -> tuple[Indices, NDArray[np.bool_]]:
    """Halve the rows along their widest feature until `most` or fewer are left in each box.

    Boxes are filled to one size with repeated rows. The second result marks the entries that are not repeats.
    """
    size = points.shape[1]
    halvings = ((size - 1) // most).bit_length()
    total = -(-size >> halvings) << halvings
    rows = np.arange(total, dtype=np.int64) * size // total
    boxes, rows = np.arange(total)[None], rows.astype(np.intp)
    for _ in range(halvings):
        sample = rows[boxes[:, :: max(1, boxes.shape[1] // 32)]]
        widest = points.take(sample, axis=1).std(axis=2).argmax(axis=0)
        order = points.take(rows[boxes] + size * widest[:, None]).argpartition(boxes.shape[1] // 2, axis=1)
        boxes = np.take_along_axis(boxes, order, axis=1).reshape(2 * len(boxes), -1)
    return rows[boxes], (np.diff(rows, prepend=-1) > 0)[boxes]


class _Comparison:
    """Single-precision lengths between queries and points, measured from the middle of the queries."""

    def __init__(self, points: Floats, queries: Floats, power: int) -> None:
        features = len(points)
        sample = np.sort(queries[:, :: queries.shape[1] // 16 + 1], axis=1)
        centre = sample[:, sample.shape[1] // 2, None]
        points, queries = points - centre, queries - centre
        self.unit = max(points.max(), -points.min(), np.abs(queries).max(), 1e-100)
        self.power = power
        self.points = np.empty((features + power - 1, points.shape[1]), np.float32)
        self.queries = np.ones((features + power - 1, queries.shape[1]), np.float32)
        np.multiply(points, 1 / self.unit, out=self.points[:features])
        np.multiply(queries, 1 / self.unit, out=self.queries[:features])
        own = (np.abs(self.queries[:features]) ** power).sum(axis=0)
        # A neighbour is no farther from the centre than the query is, plus their distance: this bounds the rounding.
        rounding = (2 * features + 8) * ROUNDING
        self.stretch, self.margin = 1 + 2 * (WIDEST_TIE + rounding), 8 * rounding * own + 1e-35
        # |q − x|² = |q|² − 2q·x + |x|² is one matrix product, once the query's own |q|² is left out.
        self.left_out = own * (power - 1)
        if power == 2:
            np.einsum("ij,ij->j", self.points[:-1], self.points[:-1], out=self.points[-1])
            self.queries[:-1] *= -2

    def blocks(self, k: int) -> Iterator[tuple[Indices, Indices, Indices]]:
        for block, lengths, limits in self._measure(k):
            pairs = np.flatnonzero(lengths <= (limits - self.left_out[block])[:, None])
            starts = np.arange(len(block) + 1) * lengths.shape[1]
            ends = pairs.searchsorted(starts)
            counts = ends[1:] - ends[:-1]
            yield block, counts, pairs - starts[:-1].repeat(counts)

    def reach(self, k: int) -> Floats:
        """For each query, a length that its neighbours do not exceed."""
        return np.concatenate([limits for _, _, limits in self._measure(k)], dtype=float) * self.unit**self.power

    def _measure(self, k: int) -> Iterator[tuple[Indices, Singles, Singles]]:
        size, count = self.points.shape[1], self.queries.shape[1]
        step = min(max(BLOCK // size, 16, min(len(self.points), 64)), count)
        buffer = np.empty((step, size), np.float32)
        for start in range(0, count, step):
            block = np.arange(start, min(start + step, count))
            lengths, queries = buffer[: len(block)], self.queries[:, start : start + step]
            if self.power == 2:
                np.matmul(queries.T, self.points, out=lengths)
            else:
                lengths[:] = 0
                for query, point in zip(queries, self.points, strict=True):
                    difference = query[:, None] - point
                    lengths += np.abs(difference, out=difference)
            yield block, lengths, (_kth_at_most(lengths, k) + self.left_out[block]) * self.stretch + self.margin[block]


def _kth_at_most(lengths: Singles, k: int) -> Singles:
    """An upper bound on each line's k-th smallest: deal it into many piles and take the k-th of their minima."""
    lines, size = lengths.shape
    if k == 1:
        return lengths.min(axis=1)
    piles = max(6 * k, 256)
    if size >= 2 * piles:
        dealt = size - size % piles
        minima = lengths[:, :dealt].reshape(lines, -1, piles).min(axis=1)
        np.minimum(minima[:, : size - dealt], lengths[:, dealt:], out=minima[:, : size - dealt])
        lengths = minima
    return np.partition(lengths, k - 1, axis=1)[:, k - 1]
