"""Whether the classes are separated, for a large fit that was found without a Hessian.

Two quick tests settle most tables with many classes. Each is a proof when it succeeds.
Newton's method decides the rest.
"""

import numpy as np

from .checks import Floats
from .likelihood import Problem
from .newton import STILL, damped, largest_moves, newton


def is_separated(problem: Problem, coefficients: Floats) -> bool:
    """`coefficients` are those at which the loss has stopped falling."""
    if len(problem.indicators) > 2:  # with two classes, a Newton step costs no more than these
        if _pairs_overlap(problem, coefficients):
            return False
        if _a_class_is_cut_off(problem, coefficients):
            return True
    return bool(newton(problem.likelihood, coefficients[None])[0].separated)


def _a_class_is_cut_off(problem: Problem, coefficients: Floats) -> bool:
    """Whether a class lies to one side of all other rows, ties allowed, in a kept column or in one fitted score."""
    centred, rule = problem.design.centred[0], problem.rule(coefficients)
    values = np.vstack([centred[problem.design.whitener[0].any(axis=0)], (rule - rule.mean(axis=0)) @ centred])
    by_class = (values.take(np.flatnonzero(own), axis=1) for own in problem.indicators)
    lows, highs = np.stack([(own.min(axis=1), own.max(axis=1)) for own in by_class], axis=1)
    varies = lows.min(axis=0) < highs.max(axis=0)
    # A class passes if no other reaches above its lowest value, or none below its highest.
    above, below = (highs > lows[:, None]).sum(axis=1), (lows < highs[:, None]).sum(axis=1)
    return bool(((np.minimum(above, below) == (lows < highs)) & varies).any())


def _pairs_overlap(problem: Problem, coefficients: Floats) -> bool:
    """Find the positive weights of Stiemke's lemma (see `newton`) by a small Newton step for each class.

    The step reweights only the rows of that class and of its closest rival, who inherits its gradient.
    """
    x, y, p = problem.design.matrix[0], problem.indicators, problem.probabilities(coefficients)
    gradients, confusion = (p - y) @ x.T, y @ p.T
    waiting = np.argsort(confusion.diagonal() / confusion.sum(axis=1)).tolist()
    while len(waiting) > 1:
        k = waiting.pop()  # the most distinct class that is left
        rival = waiting[confusion[k, waiting].argmax()]
        rows = np.flatnonzero(y[k] + y[rival])
        pair, weights = x.take(rows, axis=1)[None], np.where(y[k, rows], p[rival, rows], p[k, rows])
        hessian = damped(pair * weights @ pair.mT)
        step = np.linalg.solve(hessian, gradients[k]).astype(np.float64)
        moves, doubts = largest_moves(pair, hessian, step[None], least_scale=x.shape[1])
        if not (moves[0] < STILL and doubts[0] < STILL):
            return False
        gradients[rival] += gradients[k]
    return True
