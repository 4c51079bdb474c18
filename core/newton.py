"""Newton's method for logistic regression, which also finds out whether the classes are separated.

Each step is β ← β − H⁻¹g. With g = Xᵀ(p − y) and H = XᵀWX that is a weighted least-squares fit, whose weights
p (1 − p) change from step to step: hence its other name, iteratively reweighted least squares (IRLS).

By Stiemke's lemma the classes overlap just when some positive weights make the rows' signed features cancel. A Newton
step that changes every log-odds by less than 1 supplies such weights. So on separated data, however small the gain,
each step still moves some row's log-odds by 1 or more, while on all other data the steps die away.
Overlap that rests only on probabilities below about 1e-12 is lost in rounding, and counts as separation.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from .checks import FitError, Floats
from .likelihood import Each, Likelihood, Sums

MAX_STEPS = 300
FLAT = 1e-9  # a gain this small beside the loss is not worth another step
PERFECT = 1e-6  # one row on the wrong side would cost log 2, so a loss this small shows complete separation
STILL = 0.25  # a change in log-odds that is safely below 1
NO_STALLS = np.intp(0)  # a stall is a step taken although the loss was flat
DAMPING = 1e-14  # keeps a Hessian solvable when the likelihood has gone flat in some direction


class Solution(NamedTuple):
    beta: Floats
    loss: Each
    ran_off: Each  # whether the steps would have gone on for ever; None if the method that was used cannot tell


def newton(likelihood: Likelihood, beta: Floats, stalls: Each = NO_STALLS) -> Solution:
    """Minimise the loss, starting from β. The samples of a stack go side by side."""
    loss, gradient, hessian = likelihood.at(beta)
    for _ in range(MAX_STEPS):
        step = solve(damped(hessian), gradient)
        gain = np.vecdot(step, gradient)  # twice the fall in the loss that the step promises
        flat = (gain < FLAT * (loss + 10)) | (loss < PERFECT)
        if _count(flat):
            settled, ran_off = _verdict(likelihood, loss, hessian, step, flat, stalls)
            done: Each = settled | ran_off
            if 2 * _count(done) >= flat.size:
                solution = Solution(beta - (step.T * settled).T, loss - gain / 2 * settled, ran_off)
                return _finish_the_rest(likelihood, solution, ~done, stalls)
            step[done], stalls = 0, stalls + flat  # samples that are done wait for the others
        beta, (loss, gradient, hessian) = _descend(likelihood, beta, step, loss)
    raise FitError(f"Logistic regression did not settle in {MAX_STEPS} steps. Add a ridge penalty.")


def _descend(likelihood: Likelihood, beta: Floats, step: Floats, loss: Each) -> tuple[Floats, Sums]:
    """Take the step, halved as often as needed for the loss not to rise."""
    while True:
        there = likelihood.at(moved := beta - step)
        if not _count(overshot := rose(loss, there[0])):
            return moved, there
        step[overshot] /= 2


def _verdict(
    likelihood: Likelihood, loss: Each, hessian: Floats, step: Floats, flat: Each, stalls: Each
) -> tuple[Each, Each]:
    """Where the loss is flat: whether the steps have died away, and whether they never will."""
    move, doubt = largest_moves(likelihood.design.matrix, hessian, step)
    patience, perfect = (39, 0) if likelihood.ridge else (11, PERFECT)  # a penalised loss always has a minimum
    stuck = (move >= STILL) & (stalls >= patience)
    ran_off = flat & (stuck | (doubt > STILL) | (loss < perfect))
    return flat & (move < STILL) & ~ran_off, ran_off


def _finish_the_rest(likelihood: Likelihood, solution: Solution, going: Each, stalls: Each) -> Solution:
    """The slower half of a stack goes on alone."""
    if _count(going):
        rest = newton(likelihood.part(going), solution.beta[going], (stalls * going)[going])
        solution.beta[going], solution.loss[going], solution.ran_off[going] = rest
    return solution


def _count(flags: Each) -> int:
    """How many are true. numpy takes long over a single one."""
    return int(np.count_nonzero(flags) if flags.ndim else flags)


def rose(old: Each, new: Each) -> Each:
    """Whether the loss went up by more than rounding."""
    return new > old + 1e-11 * (old + 1)


def solve(hessian: Floats, gradient: Floats) -> Floats:
    """H⁻¹g."""
    return np.asarray(np.linalg.solve(hessian, gradient[..., None])[..., 0], np.float64)


def damped(hessian: Floats) -> Floats:
    """Add to the diagonal, in place."""
    diagonal = hessian.reshape(*hessian.shape[:-2], -1)[..., :: hessian.shape[-1] + 1]
    diagonal *= 1 + DAMPING
    diagonal += 1e-30
    return hessian


def largest_moves(x: Floats, hessian: Floats, step: Floats, least_scale: float = 0) -> tuple[Each, Each]:
    """The most that any log-odds changes in the step, and the most that rounding in the gradient could add.

    The second is large when separated rows have run so far that the gradient no longer registers them.
    The rounding goes by the size of the Hessian, or by `least_scale` if the gradient was summed over further rows.
    """
    rounding = 1e-12 * hessian.max(axis=(-2, -1), initial=least_scale)
    probe = np.linalg.solve(hessian, _no_special_direction(step.shape[-1]))
    *stack, terms, _ = x.shape
    changes = np.concatenate([step, probe], axis=-1).reshape(*stack, -1, terms) @ x
    move, doubt = np.abs(changes, out=changes).reshape(*stack, 2, -1).max(axis=-1).T
    return move, rounding * doubt


@cache
def _no_special_direction(size: int) -> Floats:
    return np.sin(np.arange(1.0, size + 1))
