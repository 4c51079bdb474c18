"""Small tables, and their comparisons."""

import numpy as np
import pandas as pd

from boundarylab.app.tables.analysis import analyse
from boundarylab.app.tables.dataset import Question
from boundarylab.app.tables.reading import read_table


def table(frame, like=None):
    return read_table(pd.DataFrame(frame).to_csv(index=False).encode(), like=like)


def compared(frame, test=None, features=None):
    read = table(frame)
    chosen = features and tuple(map(read.position, features))
    return analyse(read, Question(read.position("y"), chosen), None if test is None else table(test, read))


def sample(rows=120, gap=1.2, seed=0):
    random, y = np.random.RandomState(seed), np.arange(rows) % 2
    colour = np.array(["red", "green", "blue"])[(random.randint(3, size=rows) + y * (random.rand(rows) < 0.3)) % 3]
    columns = {"a": random.normal(gap * y), "noise": random.normal(0, 1000, rows), "colour": colour}
    return pd.DataFrame({**columns, "y": np.array(["no", "yes"])[y]})


def errors(analysis):
    return {name: (outcome.train_error, outcome.cv.error) for name, outcome in analysis.outcomes.items()}


def said(analysis):
    return " ".join([*analysis.findings, *analysis.notes])
