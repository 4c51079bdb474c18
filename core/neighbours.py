"""Finding the training rows nearest to each query, exactly, in memory that grows only linearly with the rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .checks import FitError, Floats, Indices
from .shortlist import WIDEST_TIE, Block, Shortlist, mark_places

POWERS = {"euclidean": 2, "manhattan": 1}  # distance = (Σ|difference|^power)^(1/power)
NARROWEST_TIE = 1e-9  # distances that differ by less than this share are always equal
BATCH = 1 << 15  # listed rows ranked at once


def rounding_of(queries: Floats) -> Floats:
    """How far the rounding of the stored coordinates can move a distance from each query."""
    return np.abs(queries) @ np.full((queries.shape[-1], 1), 4 * 2.0**-52)


@dataclass(frozen=True)
class Neighbours:
    """One line for each query, nearest first, holding at least its k nearest rows and all rows tied with the k-th."""

    queries: Floats
    own: Indices | None  # the row that each query may not use, when leaving one out
    rows: Indices
    distances: Floats  # infinite where a line is padded

    def tied_up_to(self, distances: Floats, lines: Indices | slice = slice(None)) -> Floats:
        """The greatest distances that count as equal to these, which have a row for each of `lines`.

        In binary 0.3 − 0.2 is not 0.2 − 0.1, and less so when 1e9 is added to each, so distances that differ only
        by rounding are equal. The allowance never exceeds that of R's class::knn, 1e-4 of the squared distance.
        """
        allowance = np.minimum(rounding_of(self.queries)[lines], distances * (WIDEST_TIE / 2))
        return distances * (1 + NARROWEST_TIE) + allowance

    def voting(self, k: int) -> NDArray[np.bool_]:
        """Which entries are no farther than the k-th."""
        return self.distances <= self.tied_up_to(self.distances[:, k - 1 : k])

    def last_voters(self, max_k: int) -> Indices:
        """Where the last entry that votes stands in the flattened lines, for each k from 1 to max_k."""
        lines, width = self.distances.shape
        last = np.arange(max_k) + width * np.arange(lines)[:, None]
        following = self.distances[:, 1 : max_k + 1]
        slack = rounding_of(self.queries).max(initial=0)
        close = following <= self.distances[:, : following.shape[1]] * (1 + NARROWEST_TIE) + slack
        if close.any():
            line, place = np.nonzero(close)
            limits = self.tied_up_to(self.distances[line, place, None], line)[:, 0]
            # Complex numbers sort by real and then imaginary part, so one search serves every line.
            keys = np.arange(lines)[:, None] + 1j * np.minimum(self.distances, np.finfo(float).max)
            last[line, place] = keys.ravel().searchsorted(line + 1j * limits, "right") - 1
        return last


Summary = Callable[[Neighbours, int], NDArray[Any]]


class Search:
    """The training rows, ready to be searched."""

    def __init__(self, X: Floats, metric: str) -> None:
        if not isinstance(metric, str) or metric not in POWERS:
            raise FitError(f"There is no metric {metric!r}. Use 'euclidean' or 'manhattan'.")
        self.X, self.power = X, POWERS[metric]
        self.shortlist = Shortlist(X.T.copy(), self.power)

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
        blocks = self.shortlist.blocks(queries.T.copy(), k + (own is not None))
        for asked, listed in _batches(blocks, BATCH * 8 // max(8, queries.shape[1]), padding=len(self.X)):
            rows, asking = np.minimum(listed, len(self.X) - 1), queries.take(asked, axis=0)
            distances = self._distances(asking, rows)
            barred = None if own is None else own[asked]
            distances[listed != rows if barred is None else (listed != rows) | (rows == barred[:, None])] = np.inf
            keys = distances.view(np.int64).copy()
            place_bits = mark_places(keys)  # the bits given up are far below what counts as a tie
            keys.sort()
            keys &= place_bits
            order = keys.astype(np.intp, copy=False) + np.arange(0, rows.size, rows.shape[1])[:, None]
            yield asked, Neighbours(asking, barred, rows.take(order), distances.take(order))

    def _distances(self, queries: Floats, rows: Indices) -> Floats:
        """From each query to its line of rows, in double precision."""
        differences = self.X.take(rows.T, axis=0)  # by place in the line, query and feature: quick to subtract from
        differences -= queries
        terms = (np.square if self.power == 2 else np.abs)(differences, out=differences).reshape(rows.size, -1)
        return (terms @ np.ones(terms.shape[1])).reshape(rows.T.shape).T.copy() ** (1 / self.power)


def _batches(blocks: Iterator[Block], size: int, padding: int) -> Iterator[Block]:
    """Join small blocks of short lists and split large ones, so that each has about `size` entries."""
    waiting: list[Block] = []
    lines = width = 0
    for asked, listed in blocks:
        step = max(1, 2 * size // listed.shape[1])
        for start in range(0, len(asked), step):
            rows = listed[start : start + step]
            lines, width = lines + len(rows), max(width, rows.shape[1])
            if waiting and lines * width > size:
                yield _joined(waiting, padding)
                waiting, (lines, width) = [], rows.shape
            waiting.append((asked[start : start + step], rows))
    yield _joined(waiting, padding)


def _joined(blocks: list[Block], padding: int) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    asked = np.concatenate([some for some, _ in blocks])
    listed, start = np.full((len(asked), max(rows.shape[1] for _, rows in blocks)), padding), 0
    for _, rows in blocks:
        listed[start : start + len(rows), : rows.shape[1]] = rows
        start += len(rows)
    return asked, listed


def distinct(table: NDArray[Any]) -> tuple[Indices, Indices]:
    """One row to stand for each set of identical rows, and the position among those of every row's stand-in."""
    order = np.lexsort(table.T)
    new = np.ones(len(table), bool)
    new[1:] = (table[order[1:]] != table[order[:-1]]).any(axis=1)
    position = np.empty(len(table), np.intp)
    position[order] = new.cumsum() - 1
    return order[new], position
