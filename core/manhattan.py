"""Fast kernel: Manhattan lengths from queries to points, which no matrix product gives.

|q − x| / 2 = max(q, x) − q / 2 − x / 2, so half a length is a sum of maxima, with two more lines for the sums of q and
of x. The time goes on moving bytes. 16-bit integers halve them, where they are fine enough to tell neighbours apart.
"""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]

CACHED = 350_000  # bytes of maxima that are taken at once
LINE = 64  # bytes in a line of the cache; arrays that straddle lines are slower to work through
WORTH_ROUNDING = 10**7  # pairs times features


class Manhattan:
    """Points and queries come one feature to a line. Lengths go out in `unit`s, with rounding of up to `error` more."""

    def __init__(self, points: Singles, queries: Singles, depth: int, piles: int) -> None:
        self.unit, self.error, self._last_level = 2.0, 0.0, points.shape[1] - (depth - 1) * piles
        kind, lowest = np.float32, -np.inf
        if points.size * queries.shape[1] > WORTH_ROUNDING and (scale := _whole_scale(points, queries)):
            points, queries, kind, lowest = np.rint(points * scale), np.rint(queries * scale), np.int16, -(2**15)
            self.unit, self.error = 2 / scale, len(points) / 2 + 2
        x, q = (np.zeros((len(points) + 2, size), kind) for size in (depth * piles, queries.shape[1]))
        x[:-2, : points.shape[1]], x[-2], x[-1, : points.shape[1]] = points, lowest, points.sum(axis=0) / -2
        q[:-2], q[-2], q[-1] = queries, queries.sum(axis=0) / -2, lowest
        self._queries, self._points = q.T, _aligned(kind, depth, len(x), piles)
        self._points[:] = x.reshape(-1, depth, piles).swapaxes(0, 1)

    def fill(self, asked: slice, lengths: Singles) -> None:
        """Write the lengths from some queries, by level, query and pile."""
        queries, (_, terms, piles) = self._queries[asked], self._points.shape
        step = min(max(1, CACHED // self._points[0].nbytes), len(queries))
        buffers, ones = _aligned(queries.dtype, 2, step, terms, piles), np.ones(terms, np.float32)
        for start in range(0, len(queries), step):
            repeated, greater = buffers[:, : len(queries) - start]
            repeated[:] = queries[start : start + step, :, None]
            for points, out in zip(self._points, lengths[:, start : start + step], strict=True):
                np.maximum(repeated, points, out=greater)
                if self.error:
                    out[:] = np.add.reduce(greater, 1, np.int16)  # a sum that wraps round on the way comes back
                else:
                    np.matmul(ones, greater, out=out)
        lengths[-1, :, self._last_level :] = 1e30  # too far away to matter


def _whole_scale(points: Singles, queries: Singles) -> float:
    """The factor that fits every half length into 16 bits, or 0 if a trial finds too many rows in doubt then."""
    features = len(points)
    largest = max(float(np.abs(each).sum(axis=0).max()) for each in (points, queries))
    scale = (2**15 - 100 - features) / max(largest, 1e-30)
    some, asked = points[:, :: points.shape[1] // 500 + 1].copy(), queries[:, :: queries.shape[1] // 16 + 1]
    lengths = np.sort([np.abs(some - query[:, None]).sum(axis=0) for query in asked.T], axis=1) * scale
    in_doubt = np.count_nonzero(lengths[:, 2:] <= lengths[:, 1:2] + 2 * features + 8)  # the first may be the query
    return scale if scale > 0 and in_doubt <= 10 * len(lengths) else 0


def _aligned(kind: Any, *shape: int) -> NDArray[Any]:
    """An empty array that starts on a line of the cache."""
    spare = np.empty(prod(shape) + LINE, kind)
    return spare[-spare.ctypes.data % LINE // spare.itemsize :][: prod(shape)].reshape(shape)
