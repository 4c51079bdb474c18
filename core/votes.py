"""The neighbours' vote.

Every row that is no farther than the k-th nearest votes. A tied vote goes to the class that reached its votes
first, that is, whose farthest voter is nearest. If that is level too, it goes to the class that is first ahead as
a circle grows from the query. Only classes that lie at the very same distances fall back on their sorted order.

Arrays of votes are indexed by class, then query, then k.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .checks import Floats, Indices
from .neighbours import Neighbours, Search, distinct

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Ballot:
    search: Search
    labels: Indices  # each training row's class
    classes: int

    def shares(self, near: Neighbours, k: int) -> Floats:
        """Each class's share of the votes, with a row for each query."""
        votes = (self._members(near) & near.voting(k)).sum(axis=2)
        return (votes / votes.sum(axis=0)).T

    def scores(self, near: Neighbours, k: int) -> Floats:
        """The shares, with the losers of a tied vote lowered by the least amount possible."""
        shares = self.shares(near, k).T
        most = shares == shares.max(axis=0)
        if np.count_nonzero(most) > len(near.rows):
            farthest = np.where(self._members(near) & near.voting(k), near.distances, 0).max(axis=2, keepdims=True)
            winners = self._winners(near, most[:, :, None], farthest)[:, 0]
            lost = most & (np.arange(self.classes)[:, None] != winners)
            shares[lost] = np.nextafter(shares[lost], 0)
        return shares.T

    def winners_by_k(self, near: Neighbours, max_k: int) -> Indices:
        """The winning class of each query for k = 1, 2, …: running totals along one list give every k."""
        members, last = self._members(near), near.last_voters(max_k)
        votes = members.cumsum(axis=2, dtype=np.int32).reshape(self.classes, -1).take(last, axis=1)
        places = members * np.arange(near.rows.size, dtype=np.int32).reshape(near.rows.shape)
        latest = np.maximum.accumulate(places, axis=2).reshape(self.classes, -1).take(last, axis=1)
        return self._winners(near, votes == votes.max(axis=0), near.distances.take(latest))

    def _members(self, near: Neighbours) -> Flags:
        return self.labels.take(near.rows) == np.arange(self.classes)[:, None, None]

    def _winners(self, near: Neighbours, most: Flags, farthest: Floats) -> Indices:
        """Choose among the classes with the most votes, given how far each one's farthest voter is."""
        farthest = np.where(most, farthest, np.inf)
        leading = farthest <= near.tied_up_to(farthest.min(axis=0))
        winners = np.einsum("c,cqk->qk", np.arange(self.classes), leading)
        if np.count_nonzero(leading) > winners.size:
            query, place = np.nonzero(leading.sum(axis=0) > 1)
            level = leading[:, query, place]
            ties, tie = distinct(np.column_stack([query, level.T]))  # many k share one tie
            winners[query, place] = self._first_ahead(near, query[ties], level[:, ties])[tie]
        return winners

    def _first_ahead(self, near: Neighbours, query: Indices, level: Flags) -> Indices:
        """Of the classes still level, the one with the nearest row; failing that, the nearest second row; and so on."""
        rows, depth = len(self.labels) - (near.own is not None), 0
        while depth < rows and len(tied := np.flatnonzero(level.sum(axis=0) > 1)):
            depth = min(8 * depth + 16, rows)
            own = None if near.own is None else near.own[query[tied]]
            for asked, wider in self.search.neighbours(near.queries[query[tied]], depth, own):
                ranked = np.sort(np.where(self._members(wider) & wider.voting(depth), wider.distances, np.inf), axis=2)
                level[:, tied[asked]] = _drop_laggards(wider, ranked, level[:, tied[asked]])
        return level.argmax(axis=0)


def _drop_laggards(near: Neighbours, ranked: Floats, level: Flags) -> Flags:
    """Drop classes in the order in which they fall behind. ranked[c, q, j] is how far class c's j-th row is from q."""
    while True:
        nearest = np.where(level[:, :, None], ranked, np.inf).min(axis=0)
        behind = level[:, :, None] & (ranked > near.tied_up_to(nearest))
        if not behind.any():
            return level
        level = level & ~behind[:, np.arange(len(nearest)), behind.any(axis=0).argmax(axis=1)]
