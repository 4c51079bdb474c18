"""Fast kernel: kNN's class at every point of a grid, without asking about most of them.

The grid is cut into tiles, and each tile into 4 × 4 smaller ones, down to single points. Over a tile, every row's
length (Σ|difference|^power) has a lower and an upper bound. The bounds sort the rows into those that vote everywhere
in the tile, those that vote nowhere, and candidates. If one class wins however the candidates fall, the tile is
painted. Otherwise its parts inherit the sure votes and look at the candidates alone.

Adding one function of the grid point to all lengths leaves their order alone. Subtracting the length to a point
among the candidates takes out most of their change across a tile, which makes the bounds tight far from the data.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .checks import Floats, Indices
from .neighbours import rounding_of
from .shortlist import ROUNDING, Singles
from .votes import Ballot, Flags

Counts = NDArray[np.int32]

UNSURE = 255
FAR = 1e12  # where the row that pads the lists stands, when the grid reaches from −1 to 1
WORD = 16  # lists are padded to a multiple of this, to be counted as the bits of whole words
BATCH = 1 << 16  # bounds worked out at once


class Tiles(NamedTuple):
    place: Indices  # x and y, counted in tiles
    candidates: Indices  # a line for each tile
    votes: Counts  # the sure votes, by class and tile


def paint_grid(ballot: Ballot, xs: Floats, ys: Floats, k: int) -> tuple[NDArray[np.uint8], Indices, Indices]:
    """Return the grid of classes, and the rows and columns of the few points that were too close to call."""
    grid = _Painter(ballot, xs, ys, k).paint()[: len(ys), : len(xs)].copy()
    return grid, *np.divmod(np.flatnonzero(grid == UNSURE), len(xs))


class _Painter:
    def __init__(self, ballot: Ballot, xs: Floats, ys: Floats, k: int) -> None:
        self.k, self.power, self.classes = k, ballot.search.power, ballot.classes
        self.size = 4  # grid points along the side of a largest tile
        while len(xs) * len(ys) > 400 * self.size**2:
            self.size *= 4
        self.shape = -(-len(ys) // self.size), -(-len(xs) // self.size)
        corners = np.array([[xs[0], ys[0]], [xs[-1], ys[-1]]])
        centre, unit = corners.mean(axis=0)[:, None], (corners[1] - corners[0]).max() / 2 or 1.0
        steps = np.arange(max(self.shape) * self.size)
        axes = np.array([xs.take(steps, mode="clip"), ys.take(steps, mode="clip")])
        self.axes = ((axes - centre) / unit).astype(np.float32)
        points = ballot.search.points * ballot.search.unit - centre
        self.in_range = np.abs(points).max() * (1000 / FAR) < unit
        self.rows = points.shape[1]
        self.points = np.full((2, self.rows + 1), FAR, np.float32)
        if self.in_range:
            self.points[:, :-1] = points / unit
        self.labels = np.append(ballot.labels, 0).astype(np.uint8)
        self.rounding = float(32 * ROUNDING + 4 * rounding_of(np.abs(corners).max(axis=0))[0] / unit)

    def paint(self) -> NDArray[np.uint8]:
        image = np.full(self.shape, UNSURE, np.uint8)
        size, parts = self.size, (self.shape[1], self.shape[0])
        everyone = np.minimum(np.arange(_whole_words(self.rows)), self.rows)[None]
        whole = Tiles(np.zeros((2, 1), np.intp), everyone, np.zeros((self.classes, 1), np.int32))
        waiting = [whole] if self.in_range else []
        while True:
            waiting = [part for tiles in waiting for part in self._split(tiles, parts, size, image)]
            if size == 1:
                return image
            size, parts = size // 4, (4, 4)
            image = (image * np.uint32(0x01010101)).view(np.uint8).repeat(4, axis=0)

    def _split(self, tiles: Tiles, parts: tuple[int, int], size: int, image: NDArray[np.uint8]) -> Iterator[Tiles]:
        """Paint those parts of the tiles that are of one class, and yield the others."""
        columns = tiles.place[0] * parts[0] + np.arange(parts[0])[:, None]
        rows = tiles.place[1] * parts[1] + np.arange(parts[1])[:, None]
        low_x, high_x, out_x = self._bounds(0, columns, size, tiles.candidates)
        low_y, high_y, out_y = self._bounds(1, rows, size, tiles.candidates)
        # From here on, arrays are indexed by the part's y, the part's x, the tile and the candidate.
        low = low_y[:, None] + low_x
        high = low if size == 1 else high_y[:, None] + high_x
        kth = np.arange(0, low.size, low.shape[-1]).reshape(low.shape[:-1]) + (self.k - 1 - tiles.votes.sum(axis=0))
        kth_low = np.sort(low).take(kth)
        kth_high = kth_low if size == 1 else np.sort(high).take(kth)
        margin = self.rounding * (1 + np.abs(kth_high) + 2 * (out_y[:, None] + out_x))
        sure, possible = high < (kth_low - margin)[..., None], low <= (kth_high + margin)[..., None]

        members = self.labels.take(tiles.candidates) == np.arange(self.classes, dtype=np.uint8)[:, None, None]
        least, most = (_count(flags, members) + tiles.votes[:, None, None] for flags in (sure, possible))
        winners = _certain_winners(least, most, self.k)
        image[rows[:, None], columns] = winners
        if size == 1:
            return
        open_ = np.flatnonzero(winners == UNSURE)
        counts = (most - least).sum(axis=0).take(open_)
        order = counts.argsort()
        open_, counts = open_[order], counts[order]
        y, x, tile = np.unravel_index(open_, winners.shape)
        place, votes = np.array([columns[x, tile], rows[y, tile]]), least.reshape(self.classes, -1).take(open_, axis=1)
        unsure = (possible ^ sure).reshape(winners.size, -1)
        for batch, width in _batches(counts):
            listed = tiles.candidates.take(tile[batch], axis=0)[unsure.take(open_[batch], axis=0)]
            candidates = np.full((len(counts[batch]), width), self.rows)
            candidates[np.arange(width) < counts[batch, None]] = listed
            yield Tiles(place[:, batch], candidates, votes[:, batch])

    def _bounds(self, axis: int, places: Indices, size: int, candidates: Indices) -> tuple[Singles, Singles, Singles]:
        """One axis's share of each candidate's length, at least and at most, and the most that was taken out of it."""
        points = self.points[axis].take(candidates)
        if size == 1:
            lengths = self._lengths(self.axes[axis].take(places)[..., None] - points)
            return lengths, lengths, np.zeros(places.shape, np.float32)
        ends = self.axes[axis].take([places * size, places * size + (size - 1)])
        real = candidates < self.rows
        count = real.sum(axis=1, dtype=np.float32)
        mean = np.einsum("tc,tc->t", points, real) / count
        spread = SPREAD * np.einsum("tc,tc->t", np.abs(points - mean[:, None]), real) / count
        out = self._lengths(ends - np.minimum(np.maximum((ends[0] + ends[1]) / 2, mean - spread), mean + spread))
        # The difference of two such lengths only rises or only falls along the axis, so its extremes are at the ends.
        lengths = self._lengths(ends[..., None] - points)
        lengths -= out[..., None]
        return np.minimum(*lengths), np.maximum(*lengths), np.maximum(*out)

    def _lengths(self, differences: Singles) -> Singles:
        return (np.square if self.power == 2 else np.abs)(differences, out=differences)


SPREAD = 1.5


def _whole_words(count: int) -> int:
    return -(-count // WORD) * WORD


def _batches(counts: Indices) -> Iterator[tuple[slice, int]]:
    """Cut rising counts of candidates into runs that are each padded to one width."""
    stop = len(counts)
    while stop:
        width = _whole_words(int(counts[stop - 1]))
        start = max(0, stop - max(1, BATCH // (16 * width)))
        yield slice(start, stop), width
        stop = start


def _count(flags: Flags, members: Flags) -> Counts:
    """How many flagged candidates each class has in each part of each tile."""
    flagged, member = (np.packbits(bits).view(np.uint16).reshape(*bits.shape[:-1], -1) for bits in (flags, members))
    flagged, member = flagged.transpose(3, 0, 1, 2).copy(), member.transpose(2, 0, 1).copy()
    return np.bitwise_count(flagged[:, None] & member[:, :, None, None]).sum(axis=0, dtype=np.int32)


def _certain_winners(least: Counts, most: Counts, k: int) -> NDArray[np.uint8]:
    """The class that wins with any votes between `least` and `most`, or UNSURE."""
    unsure = most - least
    # If one class has all the candidates, the farthest voter is its own, and it loses a tie: half a vote less.
    last = unsure == unsure.sum(axis=0, dtype=np.int32)
    least = np.maximum(least, most + (k - most.sum(axis=0, dtype=np.int32)))
    can_win = (2 * most - last >= (2 * least - last).max(axis=0)).view(np.uint8)
    winners = np.einsum("c,c...->...", np.arange(len(least), dtype=np.uint8), can_win)
    return np.where(can_win.sum(axis=0, dtype=np.uint8) == 1, winners, np.uint8(UNSURE))
