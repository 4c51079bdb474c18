"""Limited-memory BFGS, for logistic fits so large that each Hessian would cost many gradients.

It corrects a guess at the inverse Hessian by how the gradient turns. The guess has a block for each class, the first
included, so it follows a class that is drawing away from the rest. The first is rough. Exact blocks
replace it whenever the steps have cost as much as they do.
"""

from collections import deque

import numpy as np

from .checks import Floats
from .classifier import softmax
from .likelihood import Likelihood, log_odds
from .newton import PERFECT, Solution, newton, rose

MEMORY = 30
FLAT = 1e-13  # tighter than for Newton's method, whose last step doubles the number of correct digits
SORTED = 0.5  # safely below log 2, so every row is on its own side and only the scale is left to grow

History = deque[tuple[Floats, Floats, float]]  # a step, the turn of the gradient, and their product


def lbfgs(likelihood: Likelihood, beta: Floats) -> Solution:
    """Minimise the loss of one sample. If progress is so slow that Newton's method is cheaper, that takes over."""
    classes, terms = len(likelihood.y), len(likelihood.design.whitener)
    renewal = (4 + terms // 4) * (2 if classes == 2 else 1)  # a step is much cheaper with two classes
    history: History = deque(maxlen=MEMORY)
    loss, gradient = likelihood.loss_and_gradient(beta)
    guess, scale = _invert(_gaussian_blocks(likelihood, beta), likelihood, gradient), 1 - 1 / classes
    for count in range(1, 35 + len(beta) // 4):
        if not likelihood.ridge and loss < SORTED:
            while loss >= PERFECT:
                loss = likelihood.loss_and_gradient(beta := 2 * beta)[0]
            return Solution(beta, loss, True)
        step = _inverse_hessian_times(gradient, history, guess, scale)
        gain = step @ gradient / (loss + 10)
        if gain < FLAT:
            return Solution(beta - step, loss, None)
        if count % renewal == 0 and gain > 100 * FLAT:
            guess, scale = _invert(_blocks(likelihood, beta), likelihood, gradient), 1 - 1 / classes
            history.clear()
            step = scale * _guess_times(gradient, guess)
        while rose(loss, (there := likelihood.loss_and_gradient(beta - step))[0]):
            step /= 2
        turn = gradient - there[1]
        if (bend := float(step @ turn)) > 0:
            history.append((step, turn, bend))
            scale = bend / float(turn @ _guess_times(turn, guess))
        beta, (loss, gradient) = beta - step, there
    return newton(likelihood, beta)


def _blocks(likelihood: Likelihood, beta: Floats) -> Floats:
    """Σ pₖ (1 − pₖ) x xᵀ for each class k."""
    x, blocks = likelihood.design.matrix, []
    for root in np.sqrt(_weights(likelihood.by_class(beta), x)):
        rows = np.flatnonzero(root > 1e-4 * root.max())  # few, when the classes are far apart
        weighted = x.take(rows, axis=1) * root[rows] if 2 * len(rows) < len(root) else x * root
        blocks.append(weighted @ weighted.T)
    return np.array(blocks)


def _gaussian_blocks(likelihood: Likelihood, beta: Floats) -> Floats:
    """Much the same for next to no work, if the features are like Gaussian ones.

    The weights vary only along the βₖ, and a sample of rows shows how. Every other direction has variance 1.
    """
    design, beta = likelihood.design, likelihood.by_class(beta)
    identity, stride = np.eye(beta.shape[1]), 1 + likelihood.y.shape[1] // 2000
    along = np.linalg.qr(np.vstack([identity[0], beta]).T).Q
    z = along.T @ design.whitener @ design.centred[:, ::stride].copy()
    weights = stride * _weights(beta @ along, z)[:, None]
    return along @ (z * weights @ z.T) @ along.T + weights.sum(axis=2, keepdims=True) * (identity - along @ along.T)


def _weights(beta: Floats, x: Floats) -> Floats:
    """pₖ (1 − pₖ) for each class and row. Two classes share theirs."""
    p = softmax(log_odds(beta, x).T).T
    return p[:1] * p[1:] if len(p) == 2 else p * (1 - p)


def _invert(blocks: Floats, likelihood: Likelihood, gradient: Floats) -> Floats:
    # Where the curvature has gone, this keeps a step from leaping. It fades along with the gradient.
    blocks += (0.01 * np.linalg.norm(gradient) + 1e-12 * (1 + blocks.max())) * np.eye(blocks.shape[1])
    return np.asarray(np.linalg.inv(blocks + likelihood.penalty if likelihood.ridge else blocks), np.float64)


def _guess_times(gradient: Floats, guess: Floats) -> Floats:
    """The gradients of all classes add up to zero, and their steps are measured from that of the first."""
    later = gradient.reshape(-1, guess.shape[-1], 1)
    steps = guess @ np.concatenate([-later.sum(axis=0, keepdims=True), later])
    return (steps[1:] - steps[0]).ravel()


def _inverse_hessian_times(gradient: Floats, history: History, guess: Floats, scale: float) -> Floats:
    """The two-loop recursion."""
    vector, amounts = gradient.copy(), []
    for shift, turn, bend in reversed(history):
        amounts.append(shift @ vector / bend)
        vector -= amounts[-1] * turn
    vector = scale * _guess_times(vector, guess)
    for shift, turn, bend in history:
        vector += (amounts.pop() - turn @ vector / bend) * shift
    return vector
