"""Limited-memory BFGS, for logistic fits with so many coefficients that each Hessian would cost many gradients."""

from collections import deque

import numpy as np

from .checks import Floats
from .likelihood import Likelihood
from .newton import PERFECT, Solution, descend, newton

MAX_STEPS = 2000
MEMORY = 30
FLAT = 1e-13  # tighter than for Newton's method, whose last step doubles the number of correct digits


def lbfgs(likelihood: Likelihood, start: Floats) -> Solution:
    """Minimise the loss of one sample. If progress is so slow that Newton's method is cheaper, that takes over."""
    shares = likelihood.indicators.mean(axis=1)
    # With whitened features, the Hessian of the model without slopes has this inverse for each term.
    inverse = (np.diag(1 / shares[1:]) + 1 / shares[0]) / likelihood.design.shape[2]
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=MEMORY)
    coefficients, path, scale = start, [start[0]], 1.0
    loss, gradient, _ = likelihood.at(start, curvature=False)
    for _ in range(min(MAX_STEPS, max(30, start.size // 2))):
        step = _inverse_hessian_times(gradient.reshape(start.shape), history, scale * inverse)
        if likelihood.penalty is None and loss[0] < PERFECT:
            return Solution(path, float(loss[0]), True)
        if np.vdot(step, gradient) < FLAT * (loss[0] + 10):
            return Solution(path, float(loss[0]), None)
        moved, (loss, new_gradient, _) = descend(likelihood, coefficients, step, loss, curvature=False)
        shift, turn = moved - coefficients, (new_gradient - gradient).reshape(start.shape)
        if (bend := float(np.vdot(shift, turn))) > 0:
            history.append((shift, turn, bend))
            scale = bend / np.vdot(turn, inverse @ turn)
        coefficients, gradient = moved, new_gradient
        path.append(moved[0])
    rest = newton(likelihood, coefficients)[0]
    return rest._replace(path=path + rest.path[1:])


def _inverse_hessian_times(gradient: Floats, history: deque[tuple[Floats, Floats, float]], guess: Floats) -> Floats:
    """The two-loop recursion, which corrects a guess at the inverse Hessian by how the gradient has turned."""
    vector, amounts = gradient.copy(), []
    for shift, turn, bend in reversed(history):
        amounts.append(np.vdot(shift, vector) / bend)
        vector -= amounts[-1] * turn
    vector = guess @ vector
    for shift, turn, bend in history:
        vector += (amounts.pop() - np.vdot(turn, vector) / bend) * shift
    return vector
