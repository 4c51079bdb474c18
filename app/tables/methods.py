"""The methods that are compared, set up for a table whose features may be categories."""

from collections.abc import Sequence

from ...core import KNN, LDA, QDA, Classifier, Logistic, MajorityRule, NaiveBayes, Pipeline
from .dataset import Feature
from .indicators import Indicators
from .tuned_knn import TunedKNN

NAMES = {
    "lda": "LDA",
    "qda": "QDA",
    "logistic": "Logistic",
    "naive_bayes": "Naive Bayes",
    "knn": "kNN",
    "null": "Majority rule",
}
KINDS = {"lda": LDA, "qda": QDA, "logistic": Logistic, "naive_bayes": NaiveBayes, "knn": KNN, "null": MajorityRule}


def model_for(method: str, features: Sequence[Feature], seed: int) -> Classifier:
    """An unfitted model that takes a dataset's matrix."""
    if method == "knn":
        model = TunedKNN(features, seed)
    elif method == "naive_bayes":
        model = NaiveBayes(categorical=[j for j, feature in enumerate(features) if feature.categories])
    elif method == "null":
        model = MajorityRule()
    else:
        model = Pipeline(Indicators(features), KINDS[method]())
    model.names = [feature.name for feature in features]
    return model
