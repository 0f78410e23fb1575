"""A trained model: its queries, what it was trained with, and its ways in and out."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexcontrast.errors import InputError, require_gensim
from lexcontrast.files import StrPath
from lexcontrast.formats.tensors import Arrays, naming_damage
from lexcontrast.model import saving
from lexcontrast.model.lookup import Key
from lexcontrast.model.opposites import find_opposites
from lexcontrast.model.queries import Neighbours, Queries
from lexcontrast.model.unknown import unknown_vectors
from lexcontrast.norms import Floats
from lexcontrast.subwords import Subwords
from lexcontrast.subwords.slips import SlipIndex
from lexcontrast.words.tokenizer import Tokenizer, TokenizerName

if TYPE_CHECKING:
    from lexcontrast.contrast.mapping import ContrastMap
    from lexcontrast.lexicon import Lexicon
    from lexcontrast.report import TrainingReport


class Model(Queries):
    """Word vectors, from `Trainer.fit`, `load`, or your own words and array (not copied).

    `lexicon` holds the pairs that the model was trained with, `settings` the trainer's settings,
    and `state` the trainer's own arrays, from which training can go on. `contrast_map` takes a
    corpus vector, such as one made of `subwords`, into the model's space. `inputs` are the files
    that the model came from, which `save` refuses to destroy.
    """

    _CACHES = (*Queries._CACHES, "_slips")

    def __init__(
        self,
        index_to_key: Sequence[Key],
        vectors: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        tokenizer: TokenizerName | Tokenizer | None = None,
        language: str | None = None,
        integer_keys: bool = False,
        lexicon: Lexicon | None = None,
        contrast_map: ContrastMap | None = None,
        subwords: Subwords | None = None,
        settings: dict[str, Any] | None = None,
        report: TrainingReport | None = None,
        state: Arrays | None = None,
        inputs: Sequence[StrPath] = (),
    ) -> None:
        super().__init__(index_to_key, vectors, counts, tokenizer, integer_keys)
        if subwords is not None and subwords.table.shape != (subwords.rows, self.vector_size):
            raise InputError(
                f"subwords must have {subwords.rows:,} rows of {self.vector_size} numbers, "
                f"but their shape is {subwords.table.shape}."
            )
        self.language = language
        self.lexicon = lexicon
        self.contrast_map = contrast_map
        self.subwords = subwords
        self.settings = settings
        self.report = report
        self.state = state
        self.inputs = tuple(Path(path).resolve() for path in inputs)
        # A loaded model may be saved over its file, in the formats that keep all that was there.
        self._rewritable_as: tuple[str, ...] = ()
        # The arrays of a loaded model's lexicon and map, which most queries never need.
        self._packed: dict[str, Arrays] = {}

    @cached_property
    def lexicon(self) -> Lexicon | None:
        from lexcontrast.lexicon import Lexicon

        with self._unpacking("lexicon") as arrays:
            return Lexicon.from_arrays(arrays)

    @cached_property
    def contrast_map(self) -> ContrastMap | None:
        from lexcontrast.contrast.mapping import ContrastMap

        with self._unpacking("contrast_map") as arrays:
            return ContrastMap.from_arrays(arrays, self.vectors)

    @contextmanager
    def _unpacking(self, name: str) -> Iterator[Arrays]:
        with naming_damage(self.inputs[0] if self.inputs else "The model's file"):
            yield self._packed[name]

    @property
    def wv(self) -> Self:
        """The model itself, for code written for gensim's Word2Vec."""
        return self

    def __repr__(self) -> str:
        parts = [f"{len(self):,} words", f"{self.vector_size} dimensions"]
        if self.tokenizer:
            parts.append(f"{self.tokenizer} tokenizer")
        if self.subwords is not None:
            parts.append(f"{self.subwords.rows:,} n-grams")
        if vars(self).get("lexicon", "still packed") is not None:
            parts.append("with a lexicon")
        return f"<lexcontrast.Model: {', '.join(parts)}>"

    def __getstate__(self) -> dict[str, Any]:
        # Caches are quicker made than sent to another process.
        return {name: value for name, value in vars(self).items() if name not in self._CACHES}

    def __sklearn_clone__(self) -> Self:
        # A parameter search would otherwise copy every vector for each fit.
        return self

    def opposites(self, word: str, topn: int = 10) -> Neighbours:
        """Related words on the other side of the contrast, best first, each with a score."""
        return find_opposites(self, self.lexicon, word, topn)

    @cached_property
    def _slips(self) -> SlipIndex:
        return SlipIndex(self.index_to_key)

    def _unknown_vectors(self, words: list[str]) -> Floats:
        return unknown_vectors(self, words)

    def corpus_tables(self) -> tuple[NDArray[np.floating], NDArray[np.floating] | None]:
        """The word and context vectors as the corpus left them, before contrast.

        A model with no training state has only its own vectors to give.
        """
        state = self.state or {}
        if "both_tables" in state:
            words, contexts = np.hsplit(state["both_tables"], 2)
            return words, contexts
        return state.get("word_vectors", self.vectors), state.get("context_vectors")

    def first_words(self, count: int) -> Self:
        """The first `count` words, which as a rule are the commonest, with no training state."""
        if count < 1:
            raise InputError(f"restrict_vocab must be at least 1, not {count}.")
        part = copy.copy(self)
        part.index_to_key, part.vectors = self.index_to_key[:count], self.vectors[:count]
        part.counts = None if self.counts is None else self.counts[:count]
        part.contrast_map = self.contrast_map and self.contrast_map.over(part.vectors)
        part.state, part._rewritable_as = None, ()
        return part

    def save(self, path: StrPath, format: str | None = None, *, compact: bool = False) -> None:
        """Write the whole model as one safetensors file, or its vectors for other tools.

        `format` is safetensors, word2vec, word2vec-binary, glove or projector. Left out, the name
        decides: `.vec` and `.txt` are word2vec, `.bin` is its binary form, and any other is ours.
        A `compact` file is for serving: it has quantised vectors, and no training state.
        """
        saving.save(self, path, format, compact)

    def save_word2vec_format(
        self, fname: StrPath, *, binary: bool = False, write_header: bool = True
    ) -> None:
        """Export the vectors for other tools. Text with no header is GloVe's format."""
        if binary and not write_header:
            raise InputError("A binary word2vec file cannot be read without its header.")
        self.save(fname, "word2vec-binary" if binary else "word2vec" if write_header else "glove")

    def to_gensim(self) -> Any:
        """gensim's KeyedVectors over the same table of vectors."""
        require_gensim()
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.vector_size)
        keyed.key_to_index = self._keys_as_given()
        keyed.index_to_key = list(keyed.key_to_index)
        keyed.vectors = self.vectors
        keyed.next_index = len(self)
        counts = np.arange(len(self), 0, -1) if self.counts is None else self.counts.copy()
        keyed.expandos["count"] = counts
        return keyed

    @classmethod
    def from_gensim(cls, source: Any) -> Self:
        """A model over the vectors of gensim's KeyedVectors, Word2Vec or FastText."""
        keyed = getattr(source, "wv", source)
        # gensim allocates ahead, and leaves None in the places that it has not filled.
        used = len(keyed.key_to_index)
        # Words added after training have no counts.
        counts = keyed.expandos.get("count", ())
        subwords = None
        if getattr(keyed, "bucket", 0) and keyed.max_n >= (min_n := max(keyed.min_n, 1)):
            subwords = Subwords(min_n, keyed.max_n, None, keyed.vectors_ngrams)
        return cls(
            keyed.index_to_key[:used],
            keyed.vectors[:used],
            counts=counts[:used] if len(counts) >= used else None,
            subwords=subwords,
        )
