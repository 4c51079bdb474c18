"""Newton's method for the logistic likelihood, which also finds out whether a maximum exists."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .checks import FitError, Floats
from .likelihood import Likelihood

MAX_STEPS = 200
FLAT = 1e-9
DAMPING = 1e-14


class Solution(NamedTuple):
    path: Floats  # (steps + 1, samples, classes − 1, terms)
    steps: list[int]
    loss: Floats
    separated: NDArray[np.bool_]


def newton(likelihood: Likelihood, start: Floats, penalty: Floats | None = None) -> Solution:
    samples = len(start)

    def move_to(coefficients: Floats) -> Floats:
        loss = likelihood.move_to(coefficients)
        if penalty is None:
            return loss
        flat = coefficients.reshape(samples, 1, -1)
        return loss + (flat @ penalty @ flat.mT).ravel() / 2

    path = [start]
    loss = move_to(start)
    damping = 1 + DAMPING * np.eye(start[0].size)
    running = np.ones(samples, dtype=bool)
    separated = np.zeros(samples, dtype=bool)
    stalls = np.zeros(samples, dtype=int)
    steps = np.zeros(samples, dtype=int)
    for _ in range(MAX_STEPS):
        gradient, hessian = likelihood.gradient().reshape(samples, -1, 1), likelihood.hessian()
        if penalty is not None:
            gradient += penalty @ path[-1].reshape(gradient.shape)
            hessian += penalty
        step = np.linalg.solve(hessian * damping + (damping - 1) * 1e-10, gradient)
        gain = (step.mT @ gradient).ravel()
        step = step.reshape(start.shape) * running[:, None, None]
        steps += running
        flat = running & (gain < FLAT * (loss + 100))
        if flat.any():
            far = np.abs(step @ likelihood.design).max(axis=(1, 2)) > 0.25
            stalls = np.where(flat & far, stalls + 1, 0)
            separated |= stalls == 4
            running &= ~(separated | (flat & ~far))
        while (worse := (new_loss := move_to(path[-1] - step)) > loss + 1e-10 * (loss + 1)).any():
            step[worse] /= 2
        loss = new_loss
        path.append(path[-1] - step)
        if not running.any():
            return Solution(np.array(path), steps.tolist(), likelihood.move_to(path[-1]), separated & (penalty is None))
    raise FitError(f"Logistic regression did not settle in {MAX_STEPS} steps. Add a ridge penalty.")
