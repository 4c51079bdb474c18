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
            query = np.flatnonzero(most.sum(axis=0) > 1)
            voters = self._members(near)[:, query] & near.voting(k)[query]
            farthest = np.where(voters, near.distances[query], 0).max(axis=2)
            most[self._settle(near, query, most[:, query], farthest), query] = False
            shares[:, query] = np.where(most[:, query], np.nextafter(shares[:, query], 0), shares[:, query])
        return shares.T

    def winners_by_k(self, near: Neighbours, max_k: int) -> NDArray[np.unsignedinteger]:
        """The winning class of each query for k = 1, 2, …: running totals along one list give every k."""
        members, last = self._members(near), near.last_voters(max_k)
        running = members.cumsum(dtype=np.int32).reshape(members.shape)  # it runs on from each line to the next
        reached = running.reshape(self.classes, -1).take(last, axis=1)
        votes = reached - (running[:, :, :1] - members[:, :, :1])
        most = votes == votes.max(axis=0)
        positions = np.arange(self.classes, dtype=np.min_scalar_type(self.classes))
        winners = (most * positions[:, None, None]).max(axis=0)
        if len(tied := np.flatnonzero(most.sum(axis=0, dtype=positions.dtype) > 1)):
            most, reached = (each.reshape(self.classes, -1).take(tied, axis=1) for each in (most, reached))
            farthest = near.distances.take(running.ravel().searchsorted(reached) % near.rows.size)
            winners.put(tied, self._settle(near, tied // max_k, most, farthest))
        return winners

    def _members(self, near: Neighbours) -> Flags:
        return self.labels.take(near.rows) == np.arange(self.classes)[:, None, None]

    def _settle(self, near: Neighbours, query: Indices, most: Flags, farthest: Floats) -> Indices:
        """The winner of each tied vote, given which classes have most votes and how far their farthest voters are."""
        farthest = np.where(most, farthest, np.inf)
        level = farthest <= near.tied_up_to(farthest.min(axis=0)[:, None], query).T
        winners = np.arange(self.classes) @ level
        if len(still := np.flatnonzero(level.sum(axis=0) > 1)):
            ties, tie = distinct(np.column_stack([query[still], level[:, still].T]))  # many k share one tie
            winners[still] = self._first_ahead(near, query[still[ties]], level[:, still[ties]])[tie]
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
