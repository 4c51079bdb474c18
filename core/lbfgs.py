"""Limited-memory BFGS, for logistic fits with so many coefficients that each Hessian would cost many gradients.

It corrects a guess at the inverse Hessian by how the gradient turns. The guess has a block for each class, the first
included, so it follows a class that is drawing away from the rest. It is renewed when the steps have cost as much.
"""

from collections import deque

import numpy as np

from .checks import Floats
from .likelihood import Problem
from .newton import PERFECT, Solution, newton, rose

MEMORY = 30
FLAT = 1e-13  # tighter than for Newton's method, whose last step doubles the number of correct digits
SORTED = 0.5  # safely below log 2, so every row is on its own side and only the scale is left to grow

History = deque[tuple[Floats, Floats, float]]  # a step, the turn of the gradient, and their product


def lbfgs(problem: Problem, start: Floats) -> Solution:
    """Minimise the loss of one sample. If progress is so slow that Newton's method is cheaper, that takes over."""
    counts, terms = problem.indicators.sum(axis=1), start.shape[1]
    guess, scale = np.eye(terms) / counts[:, None, None], 1.0  # exact for whitened features without slopes
    renewal = (4 + terms // 4) * (2 if len(counts) == 2 else 1)  # a step is much cheaper with two classes
    history: History = deque(maxlen=MEMORY)
    path, (loss, gradient) = [start], problem.loss_and_gradient(start)
    for count in range(1, 35 + start.size // 4):
        if not problem.ridge and loss < SORTED:
            while loss >= PERFECT:
                path.append(2 * path[-1])
                loss = problem.loss_and_gradient(path[-1])[0]
            return Solution(path, loss, True)
        step = _inverse_hessian_times(gradient, history, guess, scale)
        gain = np.vdot(step, gradient) / (loss + 10)
        if gain < FLAT:
            return Solution(path, loss, None)
        if count % renewal == 0 and gain > 100 * FLAT:
            guess, scale = _inverse_blocks(problem, path[-1], gradient), 1 - 1 / len(counts)
            history.clear()
            step = scale * _guess_times(gradient, guess)
        while rose(loss, (there := problem.loss_and_gradient(path[-1] - step))[0]):
            step /= 2
        turn = gradient - there[1]
        if (bend := float(np.vdot(step, turn))) > 0:
            history.append((step, turn, bend))
            scale = bend / float(np.vdot(turn, _guess_times(turn, guess)))
        loss, gradient = there
        path.append(path[-1] - step)
    rest = newton(problem.likelihood, path[-1][None])[0]
    return rest._replace(path=path + rest.path[1:])


def _inverse_blocks(problem: Problem, coefficients: Floats, gradient: Floats) -> Floats:
    """The inverse of Σ pₖ (1 − pₖ) x xᵀ for each class k. Two classes share theirs."""
    x, p = problem.design.matrix[0], problem.probabilities(coefficients)
    roots = np.sqrt(p[:1] * p[1:] if len(p) == 2 else p * (1 - p))
    blocks = np.empty((len(roots), len(x), len(x)))
    for root, block in zip(roots, blocks, strict=True):
        rows = np.flatnonzero(root > 1e-4 * root.max())  # few, when the classes are far apart
        weighted = x.take(rows, axis=1) * root[rows] if 2 * len(rows) < len(root) else x * root
        np.matmul(weighted, weighted.T, out=block)
    # Where the curvature has gone, this keeps a step from leaping. It fades along with the gradient.
    blocks += (0.01 * np.linalg.norm(gradient) + 1e-12 * (1 + blocks.max())) * np.eye(len(x))
    return np.asarray(np.linalg.inv(blocks if problem.penalty is None else blocks + problem.penalty), np.float64)


def _guess_times(gradient: Floats, guess: Floats) -> Floats:
    """The gradients of all classes add up to zero, and their steps are measured from that of the first."""
    steps = (guess @ np.concatenate([-gradient.sum(axis=0, keepdims=True), gradient])[..., None])[..., 0]
    return steps[1:] - steps[0]


def _inverse_hessian_times(gradient: Floats, history: History, guess: Floats, scale: float) -> Floats:
    """The two-loop recursion."""
    vector, amounts = gradient.copy(), []
    for shift, turn, bend in reversed(history):
        amounts.append(np.vdot(shift, vector) / bend)
        vector -= amounts[-1] * turn
    vector = scale * _guess_times(vector, guess)
    for shift, turn, bend in history:
        vector += (amounts.pop() - np.vdot(turn, vector) / bend) * shift
    return vector
