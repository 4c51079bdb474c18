"""The statistics, in numpy alone."""

from .checks import FitError
from .classifier import Classifier
from .logistic import Logistic

__all__ = [
    "Classifier",
    "FitError",
    "Logistic",
]
