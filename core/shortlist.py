"""Fast kernel: for each query, a short list of rows that is certain to hold its k nearest and their ties.

Space is cut into boxes so that far rows are never looked at. The rest are compared in single precision, a block
at a time, with a margin for its rounding. A length here is Σ|difference|^power, which needs no square root.
Points and queries are stored one feature to a line.
"""

from collections.abc import Iterator
from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from .checks import Floats, Indices

Singles = NDArray[np.float32]

ROUNDING = float(np.finfo(np.float32).eps)
WIDEST_TIE = 1e-4  # lengths that count as equal differ by this share at most
BLOCK = 1 << 21  # most pairs compared at once, to stay in the processor's cache
BOX = 64  # most rows in a box
GROUP = 128  # most queries that look in the same boxes


class Shortlist:
    def __init__(self, points: Floats, power: int) -> None:
        self.points, self.power = points, power

    def blocks(self, queries: Floats, k: int) -> Iterator[tuple[Indices, Indices, Indices]]:
        """Yield: which queries, how many rows each has on its list, and those lists end to end."""
        features, size = self.points.shape
        if queries.shape[1] < 4 * GROUP or size < max(3000, 16 * k, 400 * self.power << features):  # boxes cannot pay
            yield from _Comparison(self.points, queries, k, self.power).blocks()
            return
        for group, real in zip(*_cut(queries, GROUP), strict=True):
            asked = group[real]
            rows = self._rows_near(queries.take(asked, axis=1), k)
            comparison = _Comparison(self.points.take(rows, axis=1), queries.take(asked, axis=1), k, self.power)
            for block, counts, listed in comparison.blocks():
                yield asked[block], counts, rows[listed]

    def _rows_near(self, queries: Floats, k: int) -> Indices:
        """The rows of every box that can hold a neighbour of one of these queries."""
        boxes, real, low, high = self._boxes
        gaps = np.maximum(low - queries.max(axis=1)[:, None], queries.min(axis=1)[:, None] - high)
        gaps = (np.maximum(gaps, 0) ** self.power).sum(axis=0)
        # The k-th neighbour among the closest boxes limits how far away the true one can be.
        enough = 4 * k // BOX + 2
        close = gaps <= np.partition(gaps, enough)[enough]
        reach = _Comparison(self.points.take(boxes[close][real[close]], axis=1), queries, k, self.power).reach()
        close = np.flatnonzero(gaps <= reach.max())
        gaps = np.maximum(queries[:, :, None], low.take(close, axis=1)[:, None])
        np.minimum(gaps, high.take(close, axis=1)[:, None], out=gaps)
        gaps -= queries[:, :, None]
        gaps = np.einsum("ijk,ijk->jk", gaps, gaps) if self.power == 2 else np.abs(gaps, out=gaps).sum(axis=0)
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
    """Single-precision lengths between queries and points, measured from the middle of the queries.

    Each query's lengths are dealt into piles. The k-th smallest of the piles' minima is a limit that the k-th
    length cannot exceed, and only piles with a minimum under it need a second look.
    """

    def __init__(self, points: Floats, queries: Floats, k: int, power: int) -> None:
        (features, size), self.k, self.power = points.shape, k, power
        self.depth = max(1, isqrt(size // (3 * k)))  # balances ranking the piles against opening k of them
        self.piles = -(-size // self.depth)
        sample = np.sort(queries[:, :: queries.shape[1] // 16 + 1], axis=1)
        centre = sample[:, sample.shape[1] // 2, None]
        points, queries = points - centre, queries - centre
        self.unit = max(points.max(), -points.min(), np.abs(queries).max(), 1e-100)
        # Two more lines make room for q² and x² in q² − 2qx + x², so that all squared distances are one product.
        x = np.ones((features + 2, self.depth * self.piles), np.float32)
        q = np.ones((features + 2, queries.shape[1]), np.float32)
        np.multiply(points, 1 / self.unit, out=x[:-2, :size])
        np.multiply(queries, 1 / self.unit, out=q[:-2])
        x[0, size:] = 1e15  # the last level is filled up with rows too far away to be listed
        q[-2] = (np.abs(q[:-2]) ** power).sum(axis=0)
        # A neighbour is no farther from the centre than the query is, plus their distance: this bounds the rounding.
        rounding = (features + 8) * ROUNDING
        self.stretch, self.margin = 1 + 2 * WIDEST_TIE + 4 * rounding, 16 * rounding * q[-2] + 1e-35
        if power == 2:
            np.einsum("ij,ij->j", x[:-2], x[:-2], out=x[-1])
            q[:-2] *= -2
            self.queries, self.points = q.T, x.reshape(-1, self.depth, self.piles).swapaxes(0, 1)
        else:  # each feature's differences are a product too, (q, −1)·(1, x), which is quicker than broadcasting
            self.queries = np.stack([q[:-2].T, np.full_like(q[:-2].T, -1)], axis=2)
            self.points = np.ones((features, self.depth, 2, self.piles), np.float32)
            self.points[:, :, 1] = x[:-2].reshape(features, self.depth, self.piles)

    def blocks(self) -> Iterator[tuple[Indices, Indices, Indices]]:
        for block, lengths, minima, limits in self._measure():
            piles = np.flatnonzero(minima <= limits[:, None])
            query = piles // self.piles
            listed = np.flatnonzero((lengths.reshape(self.depth, -1).take(piles, axis=1) <= limits.take(query)).T)
            pile = listed // self.depth
            query, level = query.take(pile), listed - pile * self.depth
            yield block, np.bincount(query), (level - query) * self.piles + piles.take(pile)

    def reach(self) -> Floats:
        """For each query, a length that its neighbours do not exceed."""
        return np.concatenate([limits for *_, limits in self._measure()], dtype=float) * self.unit**self.power

    def _measure(self) -> Iterator[tuple[Indices, Singles, Singles, Singles]]:
        """Yield blocks of: queries; their lengths by level, query and pile; each pile's minimum; and the limits."""
        width, (count, features) = self.depth * self.piles, self.queries.shape[:2]
        pairs = min(max(BLOCK // 16, width * count // 8), BLOCK if self.power == 2 else BLOCK // 8)
        step = min(max(pairs // width, min(2 * features, 128) if self.power == 2 else 4), count)
        buffer = np.empty((3 - self.power, step * width), np.float32)
        for start in range(0, count, step):
            block, queries = np.arange(start, min(start + step, count)), self.queries[start : start + step]
            lengths, *spare = buffer[:, : len(block) * width].reshape(-1, self.depth, len(block), self.piles)
            if self.power == 2:
                np.matmul(queries, self.points, out=lengths)
            else:
                lengths[:] = 0
                for query, point in zip(queries.swapaxes(0, 1), self.points, strict=True):
                    lengths += np.abs(np.matmul(query, point, out=spare[0]), out=spare[0])
            minima = lengths.min(axis=0) if self.depth > 1 else lengths[0]
            ranked = np.abs(minima)
            ranked.view(np.int32).sort()  # floats that are not negative sort as their bits do, which is quicker
            yield block, lengths, minima, ranked[:, self.k - 1] * self.stretch + self.margin[block]
