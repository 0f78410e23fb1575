"""From words, as people type them, to rows and vectors."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexcontrast.errors import InputError, UnknownWordError
from lexcontrast.norms import Floats, inverse, lengths, unit
from lexcontrast.subwords import Subwords
from lexcontrast.words.tokenizer import PHRASE_JOINER, Tokenizer, TokenizerName, fold

# An integer is an item's id in a model of ids. Among words it is a row number, as in gensim.
Key = str | int | np.integer[Any]
KEY_TYPES = (str, int, np.integer)

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}")
_WORDS_SAMPLED = 1_000
# Lower-cased vocabularies often keep a few markers, such as <UNK>.
_CAPITALISED_SHARE_OF_A_CASED_MODEL = 0.01
# Spelling suggestions come from the most frequent words, so that a miss stays quick.
_WORDS_TO_SUGGEST_FROM = 200_000


class Lookup:
    """A vocabulary and its table of vectors."""

    _CACHES: tuple[str, ...] = (
        "key_to_index",
        "norms",
        "_inverse_norms",
        "_is_lower_cased",
        "_holds_ids",
    )
    subwords: Subwords | None = None

    def __init__(
        self,
        index_to_key: Sequence[Key],
        vectors: ArrayLike,
        counts: ArrayLike | None,
        tokenizer: TokenizerName | Tokenizer | None,
        integer_keys: bool,
    ) -> None:
        self.index_to_key, has_integers = _as_words(index_to_key)
        self.integer_keys = integer_keys or has_integers
        self.vectors: Floats = np.asarray(vectors, np.float32)
        self.counts: NDArray[np.int64] | None = (
            None if counts is None else np.asarray(counts, np.int64)
        )
        self.splitter = Tokenizer(tokenizer) if isinstance(tokenizer, str) else tokenizer
        if self.vectors.ndim != 2 or len(self.vectors) != len(index_to_key):
            raise InputError(
                f"vectors must have one row for each of the {len(index_to_key):,} words, "
                f"but its shape is {self.vectors.shape}."
            )
        if self.counts is not None and self.counts.shape != (len(index_to_key),):
            raise InputError(
                f"counts must have one number for each of the {len(index_to_key):,} words, "
                f"but its shape is {self.counts.shape}."
            )

    @property
    def tokenizer(self) -> TokenizerName | None:
        """The name of the rules that split the corpus. `splitter` applies them."""
        return self.splitter.name if self.splitter else None

    @tokenizer.setter
    def tokenizer(self, name: TokenizerName | None) -> None:
        self.splitter = Tokenizer(name) if name else None

    @property
    def vector_size(self) -> int:
        return self.vectors.shape[1]

    @cached_property
    def key_to_index(self) -> dict[str, int]:
        rows = dict(zip(self.index_to_key, range(len(self)), strict=True))
        if len(rows) < len(self):
            twice = next(word for row, word in enumerate(self) if rows[word] != row)
            raise InputError(f"The word {twice!r} is in the model twice. Give each word one row.")
        return rows

    @cached_property
    def norms(self) -> Floats:
        """The length of each vector. After changing `vectors`, call `fill_norms(force=True)`."""
        return lengths(self.vectors)

    @cached_property
    def _inverse_norms(self) -> Floats:
        return inverse(self.norms)

    @cached_property
    def _is_lower_cased(self) -> bool:
        capitalised = sum(word != word.lower() for word in self.index_to_key)
        return capitalised < _CAPITALISED_SHARE_OF_A_CASED_MODEL * len(self)

    @cached_property
    def _holds_ids(self) -> bool:
        """Whether tokens were given as integers or, as a vector file shows it, most are such."""
        sample = self.index_to_key[:: len(self) // _WORDS_SAMPLED + 1]
        return self.integer_keys or 2 * sum(map(_is_integer, sample)) > len(sample)

    def _keys_as_given(self) -> dict[Key, int]:
        rows = self.key_to_index.items()
        if not self.integer_keys:
            return dict(rows)
        return {int(word) if _is_integer(word) else word: row for word, row in rows}

    def fill_norms(self, force: bool = False) -> None:
        """Measure the vectors now and not at the first query; with `force`, measure them again."""
        if force:
            self.norms = lengths(self.vectors)
        self._inverse_norms = inverse(self.norms)

    def __len__(self) -> int:
        return len(self.index_to_key)

    def __iter__(self) -> Iterator[str]:
        return iter(self.index_to_key)

    def __contains__(self, key: object) -> bool:
        return isinstance(key, KEY_TYPES) and self.find(key) is not None

    def __getitem__(self, keys: Key | Iterable[Key]) -> Floats:
        if isinstance(keys, KEY_TYPES):
            return self.get_vector(keys)
        return self._vectors_and_rows(list(keys))[0]

    def _vectors_and_rows(self, keys: list[Key]) -> tuple[Floats, list[int]]:
        """The row is -1 for a word that is outside the vocabulary, and gets a vector even so."""
        rows = [self.get_index(key, -1) for key in keys]
        if -1 not in rows:
            return self.vectors[rows], rows
        is_known = np.array(rows) >= 0
        unknown = [key for key, row in zip(keys, rows, strict=True) if row < 0]
        for key in unknown:
            if self.subwords is None or not isinstance(key, str):
                raise self._unknown_word(key)
        vectors = np.empty((len(keys), self.vector_size), np.float32)
        vectors[is_known] = self.vectors[[row for row in rows if row >= 0]]
        vectors[~is_known] = self._unknown_vectors(list(map(str, unknown)))
        return vectors, rows

    def _has_vector(self, key: Key) -> bool:
        return key in self or (self.subwords is not None and isinstance(key, str))

    def _unknown_vectors(self, words: list[str]) -> Floats:
        """Vectors from `subwords`, in the space of `vectors`, which only a Model knows."""
        raise NotImplementedError

    def find(self, word: Key) -> int | None:
        """The row of a word or phrase, as spelled or else as the model would have spelled it."""
        if not isinstance(word, str):
            return self._find_integer(int(word)) if isinstance(word, KEY_TYPES) else None
        rows = self.key_to_index
        if word in rows:
            return rows[word]
        spelled = self.spelling(word)
        if spelled in rows or self.tokenizer == "unicode":
            return rows.get(spelled)
        # Other programs' phrases may hold spaces.
        others = (spelling.replace(PHRASE_JOINER, " ") for spelling in (word, spelled))
        return next((rows[other] for other in others if other in rows), None)

    def spelling(self, term: str) -> str:
        """The token that a word or phrase would be in this model, whether or not it is there."""
        if self.splitter and self.splitter.name == "unicode":
            return self.splitter.token(term)
        joined = PHRASE_JOINER.join(term.split())
        if joined in self.key_to_index or not self._is_lower_cased:
            return joined
        return fold(joined, self.splitter.language if self.splitter else None)

    def _find_integer(self, key: int) -> int | None:
        if self._holds_ids:
            return self.key_to_index.get(str(key))
        return key if 0 <= key < len(self) else None

    def has_index_for(self, key: Key) -> bool:
        return key in self

    def get_index(self, key: Key, default: int | None = None) -> int:
        """The row of a word. An unknown word is a KeyError that suggests near spellings."""
        row = self.find(key)
        if row is not None:
            return row
        if default is not None:
            return default
        raise self._unknown_word(key)

    def _unknown_word(self, key: Key) -> UnknownWordError:
        near = self._near_spellings(key) if isinstance(key, str) else []
        advice = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
        return UnknownWordError(f"{key!r} is not in the model.{advice}")

    def _near_spellings(self, word: str) -> list[str]:
        typed = word.lower()
        # A slip seldom changes both ends of a word, or its length by much.
        ends = typed[:1] + typed[:1].upper()
        candidates = {
            known.lower(): known
            for known in reversed(self.index_to_key[:_WORDS_TO_SUGGEST_FROM])
            if (known[:1] in ends or known[-2:] == typed[-2:]) and abs(len(known) - len(typed)) < 3
        }
        near = difflib.get_close_matches(typed, candidates, n=3, cutoff=0.7)
        return [candidates[spelling] for spelling in near]

    def get_vector(self, key: Key, norm: bool = False) -> Floats:
        """A word's vector, read-only; with `norm`, scaled to length 1."""
        row = self.find(key)
        vector = self._vectors_and_rows([key])[0][0] if row is None else self.vectors[row]
        vector = unit(vector) if norm else vector
        vector.flags.writeable = False
        return vector

    def get_normed_vectors(self) -> Floats:
        """A new table of every vector at length 1. Zero vectors stay zero."""
        return self.vectors * self._inverse_norms[:, None]

    def get_vecattr(self, key: Key, attr: str) -> int:
        """`get_vecattr(word, "count")` is how often the word occurred in training.

        A vector file has no counts. As in gensim, they then fall by one from the number of words.
        """
        if attr != "count":
            raise KeyError(f"The only attribute of a word is 'count', not {attr!r}.")
        row = self.get_index(key)
        return len(self) - row if self.counts is None else int(self.counts[row])


def _as_words(keys: Sequence[Key]) -> tuple[list[str], bool]:
    """The keys as text, and whether any was an integer."""
    kinds = set(map(type, keys))
    if kinds <= {str} and isinstance(keys, list):
        return keys, False
    return list(map(str, keys)), any(issubclass(kind, int | np.integer) for kind in kinds)


def _is_integer(word: str) -> bool:
    return _INTEGER.fullmatch(word) is not None
