"""Counting the neighbours' votes, for one k or for every k at once."""

import numpy as np

from .checks import Floats, Indices
from .neighbours import TIE, Neighbours


def count_votes(near: Neighbours, labels: Indices, classes: int, k: int) -> tuple[Indices, Floats]:
    """For each query and class: the votes, and the length to the farthest of those voters."""
    query, place = np.nonzero(near.voting(k))
    cell = query * classes + labels[near.rows[query, place]]
    farthest = np.zeros(len(near.rows) * classes)
    np.maximum.at(farthest, cell, near.lengths[query, place])
    return np.bincount(cell, minlength=len(farthest)).reshape(-1, classes), farthest.reshape(-1, classes)


def leaders(votes: Indices, farthest: Floats):
    farthest = np.where(votes == votes.max(axis=-1, keepdims=True), farthest, np.inf)
    return farthest <= farthest.min(axis=-1, keepdims=True) * TIE
