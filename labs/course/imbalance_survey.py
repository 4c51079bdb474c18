"""A made-up staff survey: who leaves within a year, from six predictors on different scales."""

import numpy as np

from ...core import Gaussian, Population
from ..kit import Sample

TRAINING_ROWS, TEST_ROWS = 7000, 3000
CLASSES = ("Stays", "Leaves")
# The mean and standard deviation among those who stay, and by how many standard deviations leavers differ.
PREDICTORS = {
    "Age": (44, 6, -0.3),
    "Commute": (50, 12, 0.15),
    "Job demands": (3, 0.45, 0.55),
    "Job control": (3.1, 0.45, -0.45),
    "Job support": (5.8, 1, -0.45),
    "Well-being": (60, 9, -0.6),
}
CORRELATIONS = np.array(
    [
        [1, 0, 0, 0.2, 0, 0.1],
        [0, 1, 0, 0, 0, -0.1],
        [0, 0, 1, -0.2, -0.2, -0.3],
        [0.2, 0, -0.2, 1, 0.3, 0.3],
        [0, 0, -0.2, 0.3, 1, 0.3],
        [0.1, -0.1, -0.3, 0.3, 0.3, 1],
    ]
)


def staff(prior: float, separation: float) -> Population:
    """A share `prior` leaves, and the two classes' means are a Mahalanobis distance of `separation` apart."""
    means, spreads, gaps = np.array(list(PREDICTORS.values())).T
    gaps = gaps * spreads * separation / np.sqrt(gaps @ np.linalg.solve(CORRELATIONS, gaps))
    covariance = CORRELATIONS * np.outer(spreads, spreads)
    return Population([Gaussian(means, covariance), Gaussian(means + gaps, covariance)], [1 - prior, prior])


def class_counts(population: Population, rows: int) -> list[int]:
    leavers = round(rows * population.priors[1])
    return [rows - leavers, leavers]


def survey(population: Population, seed: int) -> tuple[Sample, Sample]:
    """The training rows and the test rows, each with the population's share of leavers."""
    training, test = class_counts(population, TRAINING_ROWS), class_counts(population, TEST_ROWS)
    everyone = Sample(*population.sample(np.add(training, test), seed), tuple(PREDICTORS), CLASSES)
    held_out = np.repeat([False, True, False, True], [training[0], test[0], training[1], test[1]])
    return everyone.rows(~held_out), everyone.rows(held_out)
