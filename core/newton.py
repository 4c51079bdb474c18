"""Newton's method for the logistic likelihood, which also finds out whether the classes are separated.

By Stiemke's lemma the classes overlap just when some positive weights make the rows' signed features cancel. A Newton
step that changes every log-odds by less than 1 supplies such weights. So on separated data, however small the gain,
each step still moves some row's log-odds by 1 or more, while on all other data the steps die away.
Overlap that rests only on probabilities below about 1e-12 is lost in rounding, and counts as separation.
"""

from typing import Any, NamedTuple

import numpy as np

from .checks import FitError, Floats
from .likelihood import Likelihood

MAX_STEPS = 300
FLAT = 1e-9  # a gain this small beside the loss is not worth another step
PERFECT = 1e-6  # one row on the wrong side would cost log 2, so a loss this small shows complete separation
STILL = 0.25  # a change in log-odds that is safely below 1
DAMPING = 1e-14  # keeps a Hessian solvable when the likelihood has gone flat in some direction


class Solution(NamedTuple):
    path: list[Floats]  # the coefficients at the start and after each step
    loss: float
    separated: bool | None  # None if the method that was used cannot tell


def newton(likelihood: Likelihood, start: Floats) -> list[Solution]:
    """Minimise the loss of each sample of a stack. A sample leaves the stack when it is done."""
    unpenalised = likelihood.penalty is None
    patience = 12 if unpenalised else 40  # a penalised loss always has a minimum, however far away
    running, stalls = list(range(len(start))), [0] * len(start)
    paths = [[own] for own in start]
    solutions: dict[int, Solution] = {}
    coefficients = start
    loss, gradient, hessian = likelihood.at(start)
    for _ in range(MAX_STEPS):
        step: Any = np.linalg.solve(damped(hessian), gradient)
        losses, gains = loss.tolist(), (step.mT @ gradient).ravel().tolist()
        step = step.reshape(coefficients.shape)
        flat = [gain < FLAT * (loss + 10) or loss < PERFECT for loss, gain in zip(losses, gains, strict=True)]
        if any(flat):
            moves, doubts = largest_moves(likelihood.design, hessian, step)
            going_on = []
            for place, sample in enumerate(running):
                stalls[sample] = stalls[sample] + 1 if flat[place] else 0
                lost = flat[place] and doubts[place] > STILL
                if lost or stalls[sample] == patience or (unpenalised and losses[place] < PERFECT):
                    solutions[sample] = Solution(paths[sample], losses[place], unpenalised)
                elif flat[place] and moves[place] < STILL:
                    paths[sample].append(coefficients[place] - step[place])
                    solutions[sample] = Solution(paths[sample], losses[place] - gains[place] / 2, False)
                else:
                    going_on.append(place)
            if not going_on:
                return [solutions[sample] for sample in range(len(start))]
            if len(going_on) < len(running):
                running, likelihood = [running[place] for place in going_on], likelihood.keep(going_on)
                coefficients, step, loss = coefficients[going_on], step[going_on], loss[going_on]
        coefficients, (loss, gradient, hessian) = _descend(likelihood, coefficients, step, loss)
        for sample, own in zip(running, coefficients, strict=True):
            paths[sample].append(own)
    raise FitError(f"Logistic regression did not settle in {MAX_STEPS} steps. Add a ridge penalty.")


def _descend(
    likelihood: Likelihood, coefficients: Floats, step: Floats, loss: Floats
) -> tuple[Floats, tuple[Floats, Floats, Floats]]:
    """Take the step, halved as often as needed for the loss not to rise. Return the new place and its likelihood."""
    while True:
        moved = coefficients - step
        there = likelihood.at(moved)
        worse = [rose(old, new) for new, old in zip(there[0].tolist(), loss.tolist(), strict=True)]
        if not any(worse):
            return moved, there
        step[worse] /= 2


def rose(old: float, new: float) -> bool:
    """Whether the loss went up by more than rounding."""
    return new > old + 1e-11 * (old + 1)


def damped(hessian: Floats) -> Floats:
    """Add to the diagonal, in place."""
    diagonal = hessian.reshape(len(hessian), -1)[:, :: hessian.shape[1] + 1]
    diagonal += DAMPING * diagonal + 1e-30
    return hessian


def largest_moves(
    design: Floats, hessian: Floats, step: Floats, least_scale: float = 0
) -> tuple[list[float], list[float]]:
    """The most that any log-odds changes in the step, and the most that rounding in the gradient could add.

    The second is large when separated rows have run so far that the gradient no longer registers them.
    The rounding goes by the size of the Hessian, or by `least_scale` if the gradient was summed over further rows.
    """
    rounding = 1e-12 * hessian.diagonal(0, 1, 2).max(axis=1, keepdims=True, initial=least_scale)
    doubt = rounding * np.linalg.solve(hessian, np.sin(np.arange(1.0, hessian.shape[1] + 1)))  # no special direction
    changes = np.concatenate([step, doubt.reshape(step.shape)], axis=1) @ design
    moves, doubts = np.abs(changes, out=changes).reshape(len(step), 2, -1).max(axis=2).T.tolist()
    return moves, doubts
