"""The classifier: an RBF support vector machine, tuned on a development part."""

from itertools import product

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lexcontrast.antonyms.features import Table
from lexcontrast.errors import InputError
from lexcontrast.model.nearest import Rows

_COSTS = (1.0, 10.0)
_GAMMAS = (0.03, 0.3, 3.0)


def fit_classifier(
    features: Table, labels: NDArray[np.bool_], train: Rows, development: Rows
) -> Pipeline:
    """Fit on the `train` rows, with the C and gamma that do best on the `development` rows."""
    if len(set(labels[train])) < 2 or not len(development):
        raise InputError(
            f"{len(train)} training and {len(development)} development examples are too few. "
            "Give more antonyms, or vectors from more text."
        )
    candidates = (
        Pipeline([("scale", StandardScaler()), ("svm", SVC(C=cost, gamma=gamma))])
        for cost, gamma in product(_COSTS, _GAMMAS)
    )
    fitted = Parallel(n_jobs=-1, prefer="threads")(
        delayed(svm.fit)(features[train], labels[train]) for svm in candidates
    )
    # By accuracy: on balanced data F1 would favour saying yes to everything, which scores 0.67.
    return max(fitted, key=lambda svm: svm.score(features[development], labels[development]))
