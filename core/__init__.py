"""The statistics, in numpy alone."""

from .checks import FitError
from .classifier import Classifier
from .distributions import Gaussian, Mixture
from .knn import KNN
from .lda import LDA
from .logistic import Logistic
from .population import Population

__all__ = [
    "KNN",
    "LDA",
    "Classifier",
    "FitError",
    "Gaussian",
    "Logistic",
    "Mixture",
    "Population",
]
