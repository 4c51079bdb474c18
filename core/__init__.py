"""The statistics, in numpy alone."""

from .checks import FitError
from .classifier import Classifier
from .distributions import Gaussian, Mixture
from .knn import KNN, KNNRegressor
from .lda import LDA
from .least_squares import LeastSquares
from .logistic import Logistic
from .naive_bayes import NaiveBayes
from .pca import PCA
from .population import Population
from .qda import QDA

__all__ = [
    "KNN",
    "LDA",
    "PCA",
    "QDA",
    "Classifier",
    "FitError",
    "Gaussian",
    "KNNRegressor",
    "LeastSquares",
    "Logistic",
    "Mixture",
    "NaiveBayes",
    "Population",
]
