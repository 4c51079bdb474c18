"""The statistics, in numpy alone."""

from .checks import FitError
from .classifier import Classifier
from .distributions import Gaussian, Mixture
from .knn import KNN, KNNRegressor
from .lda import LDA
from .least_squares import LeastSquares
from .logistic import Logistic
from .majority import MajorityRule
from .max_margin import MaxMargin
from .metrics import Confusion, Roc, confusion_matrix, error_rate, roc_curve
from .naive_bayes import NaiveBayes
from .pca import PCA
from .perceptron import Perceptron
from .pipeline import Pipeline
from .population import Population
from .qda import QDA
from .selection import ForwardSelection, Screening, permutation_importance
from .splits import holdout_split, stratified_folds
from .thresholds import Thresholds
from .transforms import BasisExpansion, Standardise, Transform
from .validation import (
    CrossValidation,
    ErrorsByK,
    apparent_error,
    cross_validate,
    cross_validate_k,
    holdout_error,
    loo_error,
    loo_predict,
)

__all__ = [
    "KNN",
    "LDA",
    "PCA",
    "QDA",
    "BasisExpansion",
    "Classifier",
    "Confusion",
    "CrossValidation",
    "ErrorsByK",
    "FitError",
    "ForwardSelection",
    "Gaussian",
    "KNNRegressor",
    "LeastSquares",
    "Logistic",
    "MajorityRule",
    "MaxMargin",
    "Mixture",
    "NaiveBayes",
    "Perceptron",
    "Pipeline",
    "Population",
    "Roc",
    "Screening",
    "Standardise",
    "Thresholds",
    "Transform",
    "apparent_error",
    "confusion_matrix",
    "cross_validate",
    "cross_validate_k",
    "error_rate",
    "holdout_error",
    "holdout_split",
    "loo_error",
    "loo_predict",
    "permutation_importance",
    "roc_curve",
    "stratified_folds",
]
