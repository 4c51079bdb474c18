"""The statistics, in numpy alone."""

from .checks import FitError
from .classifier import Classifier

__all__ = [
    "Classifier",
    "FitError",
]
