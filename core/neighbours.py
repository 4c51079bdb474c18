"""Finding the training rows nearest to each query, exactly, in memory that grows only linearly with the rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .checks import FitError, Floats, Indices
from .shortlist import WIDEST_TIE, Shortlist

POWERS = {"euclidean": 2, "manhattan": 1}  # distance = (Σ|difference|^power)^(1/power)
NARROWEST_TIE = 1e-9
BATCH = 1 << 15  # listed rows ranked at once


def rounding_of(queries: Floats) -> Floats:
    """How far the rounding of the stored coordinates can move a distance from each query."""
    return 4 * np.finfo(float).eps * np.abs(queries).sum(axis=-1, keepdims=True)


@dataclass(frozen=True)
class Neighbours:
    """One line for each query, nearest first, holding at least its k nearest rows and all rows tied with the k-th."""

    queries: Floats
    own: Indices | None  # the row that each query may not use, when leaving one out
    rows: Indices
    distances: Floats  # infinite where a line is padded to the width of the longest

    def tied_up_to(self, distances: Floats) -> Floats:
        """The greatest distances that count as equal to these.

        In binary 0.3 − 0.2 is not 0.2 − 0.1, and less so when 1e9 is added to each, so distances that differ only
        by rounding are equal. The allowance never exceeds that of R's class::knn, 1e-4 of the squared distance.
        """
        return distances * (1 + NARROWEST_TIE) + np.minimum(rounding_of(self.queries), distances * (WIDEST_TIE / 2))

    def voting(self, k: int) -> NDArray[np.bool_]:
        """Which entries are no farther than the k-th."""
        return self.distances <= self.tied_up_to(self.distances[:, k - 1 : k])

    def last_voters(self, max_k: int) -> Indices:
        """Where the last entry that votes stands in the flattened lines, for each k from 1 to max_k."""
        lines, width = self.distances.shape
        limits = self.tied_up_to(self.distances[:, :max_k])
        last = np.arange(max_k) + width * np.arange(lines)[:, None]
        line, place = np.nonzero(self.distances[:, 1 : max_k + 1] <= limits[:, : width - 1])
        if len(line):
            # Complex numbers sort by real and then imaginary part, so one search serves every line.
            keys = np.arange(lines)[:, None] + 1j * np.minimum(self.distances, np.finfo(float).max)
            last[line, place] = keys.ravel().searchsorted(line + 1j * limits[line, place], "right") - 1
        return last


Summary = Callable[[Neighbours, int], NDArray[Any]]


class Search:
    """The training rows, ready to be searched."""

    def __init__(self, X: Floats, metric: str) -> None:
        if not isinstance(metric, str) or metric not in POWERS:
            raise FitError(f"There is no metric {metric!r}. Use 'euclidean' or 'manhattan'.")
        self.power = POWERS[metric]
        # Dividing by a power of two is exact, and keeps the squares of huge or tiny values in range.
        self.unit = 2.0 ** (int(np.frexp(np.abs(X).max())[1]) - 1)
        self.points = np.divide(X.T, self.unit, order="C")
        self.shortlist = Shortlist(self.points, self.power)

    def summarise(self, queries: Floats, k: int, summary: Summary, own: Indices | None = None) -> NDArray[Any]:
        """Stack `summary(neighbours, k)` for all queries. Query i may not use row own[i], if that is given."""
        if len(queries) == 0:
            return summary(Neighbours(queries, own, np.empty((0, k), np.intp), np.empty((0, k))), k)
        parts = [(asked, summary(near, k)) for asked, near in self.neighbours(queries, k, own)]
        stacked = np.concatenate([part for _, part in parts])
        result = np.empty_like(stacked)
        result[np.concatenate([asked for asked, _ in parts])] = stacked
        return result

    def neighbours(self, queries: Floats, k: int, own: Indices | None = None) -> Iterator[tuple[Indices, Neighbours]]:
        """Yield batches of: which queries, and their neighbours."""
        if np.abs(queries).max() * 1e-100 > self.unit:
            raise FitError("A row is over 1e100 times as large as the training rows. Check its values and units.")
        scaled = np.divide(queries.T, self.unit, order="C")
        batch = BATCH * 16 // max(16, len(scaled))
        for asked, counts, listed in _batches(self.shortlist.blocks(scaled, k + (own is not None)), batch):
            filled = np.arange(counts.max()) < counts[:, None]
            rows = np.zeros(filled.shape, np.intp)
            rows[filled] = listed
            differences = self.points.take(rows, axis=1)
            differences -= scaled[:, asked, None]
            if self.power == 2:
                distances = np.sqrt(np.einsum("ijk,ijk->jk", differences, differences))
            else:
                distances = np.abs(differences).sum(axis=0)
            barred = None if own is None else own[asked]
            distances[~filled if barred is None else ~filled | (rows == barred[:, None])] = np.inf
            order = distances.argsort(axis=1) + np.arange(0, rows.size, rows.shape[1])[:, None]
            yield asked, Neighbours(queries[asked], barred, rows.take(order), distances.take(order) * self.unit)


def _batches(
    blocks: Iterator[tuple[Indices, Indices, Indices]], size: int
) -> Iterator[tuple[Indices, Indices, Indices]]:
    """Join small blocks of short lists and split large ones, so that each pads out to about `size` entries."""
    waiting, listed, block = [], 0, next(blocks)
    while block is not None:
        waiting.append(block)
        listed += len(block[2])
        block = next(blocks, None)
        if block is None or listed >= size // 2:
            asked, counts, rows = (np.concatenate(parts) for parts in zip(*waiting, strict=True))
            ends, step = counts.cumsum(), max(1, 2 * size // counts.max())
            for start in range(0, len(asked), step):
                part = slice(start, start + step)
                yield asked[part], counts[part], rows[ends[start] - counts[start] : ends[part][-1]]
            waiting, listed = [], 0


def distinct(table: NDArray[Any]) -> tuple[Indices, Indices]:
    """One row to stand for each set of identical rows, and the position among those of every row's stand-in."""
    order = np.lexsort(table.T)
    new = np.ones(len(table), bool)
    new[1:] = (table[order[1:]] != table[order[:-1]]).any(axis=1)
    position = np.empty(len(table), np.intp)
    position[order] = new.cumsum() - 1
    return order[new], position
