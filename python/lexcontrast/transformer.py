"""Texts to mean word vectors, as a scikit-learn transformer."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from lexcontrast.errors import InputError
from lexcontrast.model import as_model
from lexcontrast.model.text import TextLookup
from lexcontrast.norms import inverse, unit


class MeanVectorizer(TransformerMixin, BaseEstimator):
    """Turns each text, a string or a list of tokens, into the mean vector of its known words.

    `model` is a Model, a path or gensim's KeyedVectors; or a Trainer, which `fit` runs on the
    texts. `pre_normalize` and `post_normalize` are those of `Model.get_mean_vector`.
    A text with no known word gives zeros.
    """

    def __init__(
        self, model: object, *, pre_normalize: bool = True, post_normalize: bool = False
    ) -> None:
        self.model = model
        self.pre_normalize = pre_normalize
        self.post_normalize = post_normalize

    def fit(self, X: Iterable[Any], y: object = None) -> Self:
        train = getattr(self.model, "fit", None)
        # The empty first sentence keeps the trainer from taking the texts for paths.
        self.model_ = as_model(train([[], *_texts(X)]) if train else self.model)
        self._lookup = TextLookup(self.model_)
        return self

    def fit_transform(self, X: Iterable[Any], y: object = None) -> NDArray[np.float32]:
        # A generator can be read only once.
        texts = _texts(X)
        return self.fit(texts).transform(texts)

    def transform(self, X: Iterable[Any]) -> NDArray[np.float32]:
        check_is_fitted(self)
        rows: list[int] = []
        ends = [0]
        for text in _texts(X):
            rows += self._lookup.rows(text)
            ends.append(len(rows))
        lengths = np.diff(ends)
        weights = np.repeat(inverse(lengths.astype(np.float32)), lengths)
        if self.pre_normalize:
            weights *= inverse(self.model_.norms[rows])
        shares = csr_array((weights, rows, ends), shape=(len(lengths), len(self.model_)))
        means = shares @ self.model_.vectors
        return unit(means) if self.post_normalize else means

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array([f"meanvectorizer{at}" for at in range(self.model_.vector_size)], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def _texts(X: Any) -> list[Any]:
    if isinstance(X, str | bytes):
        raise InputError("Give a list of texts, not one string.")
    if getattr(X, "ndim", 1) == 2:
        if X.shape[1] != 1:
            raise InputError(f"Give one column of texts, not {X.shape[1]}.")
        X = np.asarray(X)[:, 0]
    # None and NaN are how a data frame marks a missing text.
    return [text if isinstance(text, Iterable) else "" for text in X]
