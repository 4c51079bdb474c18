"""Exact nearest-neighbour search, in memory that grows only linearly with the rows.

Single precision draws up a short list that is certain to hold the neighbours, and double precision ranks it.
Lengths are kept as Σ|difference|^power, which orders rows as the distance does and needs no square root.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .checks import Floats, Indices

POWERS = {"euclidean": 2, "manhattan": 1}
TIE = 1 + 1e-4  # lengths within this factor are equal, as in R's class::knn: 0.3 − 0.2 is not 0.1 in binary
ROUNDING = float(np.finfo(np.float32).eps)
BLOCK = 1 << 19  # pairs compared at once


class Neighbours(NamedTuple):
    """One line for each query, nearest first: at least the k nearest rows and all rows tied with the k-th."""

    rows: Indices
    lengths: Floats  # infinite where a line is padded to the width of the longest

    def voting(self, k: int) -> NDArray[np.bool_]:
        return self.lengths <= self.lengths[:, k - 1 : k] * TIE

    def without(self, own: Indices) -> "Neighbours":
        others = (self.rows != own[:, None]) | np.isinf(self.lengths)
        return Neighbours(self.rows[others].reshape(len(own), -1), self.lengths[others].reshape(len(own), -1))


def lengths_between(queries: Floats, points: Floats, power: int) -> Floats:
    return (np.abs(queries[:, None] - points) ** power).sum(axis=2)


def search(points: Floats, queries: Floats, k: int, power: int) -> Iterator[tuple[Indices, Neighbours]]:
    step = max(1, BLOCK // points.size)
    for start in range(0, len(queries), step):
        asked = np.arange(start, min(start + step, len(queries)))
        lengths = sum(np.abs(queries[asked, j, None] - points[:, j]) ** power for j in range(points.shape[1]))
        rows = np.argsort(lengths, axis=1)
        lengths = np.sort(lengths, axis=1)
        width = (lengths <= lengths[:, k - 1 : k] * TIE).sum(axis=1).max()
        yield asked, Neighbours(rows[:, :width], lengths[:, :width])
