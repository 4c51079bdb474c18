"""The statistics, in numpy alone."""

from .checks import FitError
from .classifier import Classifier
from .knn import KNN
from .logistic import Logistic

__all__ = [
    "KNN",
    "Classifier",
    "FitError",
    "Logistic",
]
