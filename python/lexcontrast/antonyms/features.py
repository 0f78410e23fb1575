"""The features of a word pair, as a scikit-learn transformer."""

from collections import defaultdict
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from lexcontrast.errors import InputError
from lexcontrast.model import Model
from lexcontrast.norms import inverse, unit

Table = NDArray[np.float64]

# Cosines held at once: 64 MB, whatever the size of the vocabulary.
_COSINES_AT_ONCE = 1 << 24


class PairFeatures(TransformerMixin, BaseEstimator):
    """Turns rows of (target, candidate) into `closeness` under each model that is given.

    With `text`, each other model also adds its difference from it. So `text` and `chains`
    give the paper's six features, and either alone gives one of its two subsets.
    """

    def __init__(
        self, text: Model | None = None, chains: Model | None = None, contrast: Model | None = None
    ) -> None:
        self.text = text
        self.chains = chains
        self.contrast = contrast

    def fit(self, pairs: ArrayLike, labels: object = None) -> Self:
        return self

    def transform(self, pairs: ArrayLike) -> Table:
        models = {name: model for name, model in self.get_params().items() if model is not None}
        if not models:
            raise InputError("PairFeatures needs at least one model: text, chains or contrast.")
        return combine(**{name: closeness(model, pairs) for name, model in models.items()})

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __sklearn_clone__(self) -> Self:
        # It learns nothing, and the default would copy every model for each fold of a search.
        return copy(self)


def combine(
    text: Table | None = None, chains: Table | None = None, contrast: Table | None = None
) -> Table:
    """One row of features for each pair, from its `closeness` under each model."""
    others = [table for table in (chains, contrast) if table is not None]
    if text is None:
        return np.hstack(others)
    return np.hstack([text, *others, *(text - other for other in others)])


def closeness(model: Model, pairs: ArrayLike) -> Table:
    """For each pair: the cosine, and 1 / the candidate's rank among the target's neighbours.

    Both are 0 where the model lacks a word.
    """
    table = np.asarray(pairs, object)
    if table.ndim != 2 or table.shape[1] != 2:
        raise InputError("Give a list of word pairs, such as [('hot', 'cold')].")
    by_target = defaultdict(list)
    for place, pair in enumerate(table):
        target, candidate = map(model.find, pair)
        if target is not None and candidate is not None:
            by_target[target].append((place, candidate))

    found = np.zeros(table.shape)
    vectors, scales, targets = model.vectors, inverse(model.norms), list(by_target)
    step = max(1, _COSINES_AT_ONCE // len(vectors))
    for start in range(0, len(targets), step):
        batch = targets[start : start + step]
        for target, cosines in zip(batch, unit(vectors[batch]) @ vectors.T, strict=True):
            cosines *= scales
            places, candidates = np.transpose(by_target[target])
            found[places, 0] = wanted = cosines[candidates]
            cosines[target] = -np.inf
            rivals = np.sort(cosines[cosines > wanted.min()])
            found[places, 1] = 1 / (1 + len(rivals) - rivals.searchsorted(wanted, side="right"))
    return found
