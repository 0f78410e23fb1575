"""Texts to mean word vectors, as a scikit-learn transformer."""

from collections.abc import Iterable
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from lexcontrast.errors import InputError
from lexcontrast.model import as_model
from lexcontrast.model.text import EncodedTexts, TextLookup
from lexcontrast.norms import Floats, inverse, unit

Table = Literal["model", "words", "contexts"]


class MeanVectorizer(TransformerMixin, BaseEstimator):
    """Turns each text, a string or a list of tokens, into the mean vector of its words.

    `model` is a Model, a path or gensim's KeyedVectors; or a Trainer, which `fit` runs on the
    texts. `pre_normalize` and `post_normalize` are those of `Model.get_mean_vector`.
    `idf` weights each word by its rarity in the fitted texts, and `center` subtracts their mean.
    A text with no known word gives zeros.

    `table` is "model", or one of the two that training left before contrast: "words" or
    "contexts". A word vector is near the context vectors of the words that it goes with. Only
    "model" has vectors for unknown words, from subwords.
    """

    def __init__(
        self,
        model: object,
        *,
        pre_normalize: bool = True,
        post_normalize: bool = False,
        idf: bool = False,
        center: bool = False,
        table: Table = "model",
    ) -> None:
        self.model = model
        self.pre_normalize = pre_normalize
        self.post_normalize = post_normalize
        self.idf = idf
        self.center = center
        self.table = table

    def fit(self, X: Iterable[Any], y: object = None) -> Self:
        texts = _texts(X)
        self._take_model(texts)
        if self.idf or self.center:
            self._fit(self._encode(texts))
        return self

    def fit_transform(self, X: Iterable[Any], y: object = None) -> Floats:
        # A generator can be read only once. `transform` must not be called on the list, since
        # scikit-learn would number the rows of its frame anew.
        texts = _texts(X)
        self._take_model(texts)
        encoded = self._encode(texts)
        self._fit(encoded)
        return self._means(encoded)

    def transform(self, X: Iterable[Any]) -> Floats:
        check_is_fitted(self)
        return self._means(self._encode(_texts(X)))

    def _take_model(self, texts: list[Any]) -> None:
        if self.table not in get_args(Table):
            raise InputError(f"table must be 'model', 'words' or 'contexts', not {self.table!r}.")
        train = getattr(self.model, "fit", None)
        # The empty first sentence keeps the trainer from taking the texts for paths.
        self.model_ = as_model(train([[], *texts]) if train else self.model)
        self._lookup = TextLookup(self.model_)
        if self._table() is None:
            raise InputError(
                "This model has no context vectors, which only a trained model in its full file "
                "keeps. Use table='model'."
            )

    def _table(self) -> NDArray[np.floating] | None:
        if self.table == "model":
            return self.model_.vectors
        return self.model_.corpus_tables()[self.table == "contexts"]

    def _encode(self, texts: list[Any]) -> EncodedTexts:
        rows, ends, extra = self._lookup.encode(texts)
        if self.table == "model":
            return EncodedTexts(rows, ends, extra)
        known = np.flatnonzero(rows < len(self.model_))
        return EncodedTexts(rows[known], np.searchsorted(known, ends), extra[:0])

    def _fit(self, texts: EncodedTexts) -> None:
        size, count = len(self.model_), len(texts.ends) - 1
        if self.idf:
            has_word = (
                csr_array(
                    (np.ones(len(texts.rows)), texts.rows, texts.ends),
                    (count, size + len(texts.extra)),
                    copy=True,
                )
                > 0
            )
            # The last is for any word that only subwords know. It counts as never seen.
            found_in = np.append(has_word.sum(axis=0)[:size], 0)
            self.idf_ = np.log1p((count - found_in + 0.5) / (found_in + 0.5)).astype(np.float32)
        if self.center:
            shares, vectors = self._shares(texts)
            self.mean_ = (
                shares.sum(axis=0) @ vectors / max(int(np.count_nonzero(np.diff(texts.ends))), 1)
            )

    def _means(self, texts: EncodedTexts) -> Floats:
        shares, vectors = self._shares(texts)
        means = shares @ vectors
        if self.center:
            np.subtract(means, self.mean_, out=means, where=np.diff(texts.ends)[:, None] > 0)
        return unit(means) if self.post_normalize else means

    def _shares(self, texts: EncodedTexts) -> tuple[csr_array, Floats]:
        """The vectors of the texts' words, after each one's share in each text."""
        size, table = len(self.model_), self._table()
        assert table is not None
        used, columns = np.unique(texts.rows, return_inverse=True)
        known, spelled = table[used[used < size]], texts.extra[used[used >= size] - size]
        vectors = np.vstack([known, spelled], dtype=np.float32)
        weights = (
            self.idf_[texts.rows.clip(max=size)]
            if self.idf
            else np.ones(len(texts.rows), np.float32)
        )
        shares = csr_array((weights, columns, texts.ends), (len(texts.ends) - 1, len(vectors)))
        shares.data *= np.repeat(inverse(shares.sum(axis=1)), np.diff(texts.ends))
        return shares, unit(vectors) if self.pre_normalize else vectors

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
