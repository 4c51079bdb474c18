"""What docs/methods.md says of scikit-learn."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from boundarylab.core import LDA, QDA, LeastSquares, Logistic, NaiveBayes, Standardise

y = np.repeat([0, 1, 2, 3], 10)
X = np.random.RandomState(0).standard_normal((40, 3)) + y[:, None]


def test_it_divides_by_the_number_of_rows():
    pooled = LinearDiscriminantAnalysis(store_covariance=True).fit(X, y).covariance_
    own = QuadraticDiscriminantAnalysis(store_covariance=True).fit(X, y).covariance_
    assert pooled == pytest.approx(LDA().fit(X, y).covariance_ * 36 / 40)
    assert np.array(own) == pytest.approx(QDA().fit(X, y).covariances_ * 9 / 10)
    assert GaussianNB().fit(X, y).var_ == pytest.approx(NaiveBayes().fit(X, y).variances_ * 9 / 10)
    assert StandardScaler().fit(X).var_ == pytest.approx(Standardise().fit(X).scale_ ** 2 * 39 / 40)


def test_only_its_shrinkage_depends_on_units():
    def change(model):
        before, after = (model.fit(Z, y).predict_proba(Z) for Z in (X, X * [10, 1, 1]))
        return abs(after - before).max()

    assert change(QDA(shrinkage=0.3)) < 1e-9 < 0.01 < change(QuadraticDiscriminantAnalysis(reg_param=0.3))


def test_the_ridge_is_one_over_c():
    theirs = LogisticRegression(C=0.5, tol=1e-10, max_iter=1000).fit(X, y)
    assert Logistic(ridge=2).fit(X, y).coef_ == pytest.approx(theirs.coef_, abs=1e-5)


def test_its_least_squares_codes_the_classes_plus_and_minus_one():
    theirs = RidgeClassifier(alpha=0).fit(X, y).decision_function(X)
    assert theirs == pytest.approx(2 * LeastSquares().fit(X, y).scores(X) - 1)


def test_its_margin_classifier_is_radial_by_default_and_fits_each_pair_of_classes():
    assert (SVC().kernel, SVC().C) == ("rbf", 1)
    assert len(SVC(kernel="linear").fit(X, y).coef_) == 6


def test_its_nearest_neighbour_depends_on_the_order_of_tied_rows():
    rows, labels = np.array([[-1.0], [1.0]]), np.array([0, 1])
    forwards, backwards = (KNeighborsClassifier(1).fit(rows[::s], labels[::s]).predict([[0]]) for s in (1, -1))
    assert forwards != backwards
