"""Tables for logistic regression, and independent answers for them."""

import numpy as np
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression


def clouds(rows=120, columns=2, classes=2, gap=1.0, seed=0):
    random = np.random.RandomState(seed)
    y = np.arange(rows) % classes
    return random.randn(rows, columns) + gap * random.randn(classes, columns)[y] / np.sqrt(columns), y


def peer(X, y, ridge=0):
    return LogisticRegression(C=1 / ridge if ridge else np.inf, solver="newton-cholesky", tol=1e-12).fit(X, y)


def separable(X, y):
    """Is there a rule that scores every row's own class at least as high as each other class, and some higher?"""
    classes, index = np.unique(y, return_inverse=True)
    unit = np.eye(len(classes))
    contrasts = (unit[index][:, None] - unit)[unit[index] == 0]
    rows = np.column_stack([np.ones(len(X)), X]).repeat(len(classes) - 1, axis=0)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    A = (contrasts[:, :, None] * rows[:, None]).reshape(len(rows), -1)
    return -linprog(-A.sum(axis=0), A_ub=-A, b_ub=np.zeros(len(A)), bounds=(-1, 1)).fun > 1e-7


def awkward_table(seed):
    """Small tables, often on a lattice or with rare categories, where every kind of separation is common."""
    random = np.random.RandomState(seed)
    X, y = clouds(random.randint(6, 50), random.randint(1, 5), random.choice([2, 2, 3, 4]), random.rand() * 4, seed)
    if seed % 3 == 0:
        X = np.round(X / 2)
    if seed % 4 == 0:
        X = np.column_stack([X, random.rand(len(X)) < 0.1])
    return X, y


def with_far_rows(seed, distance):
    """A few codes for missing values, and rows in the wrong units."""
    random = np.random.RandomState(seed)
    X, y = clouds(100, random.randint(2, 6), random.choice([2, 3]), random.choice([1, 5]), seed)
    X[:2, 0], X[2:4] = distance - 1, distance * X[2:4]
    return X, y
