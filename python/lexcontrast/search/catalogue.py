"""What is known of the searched text: its words as the engine splits them, and their vectors."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon import Lexicon
from lexcontrast.model import Model
from lexcontrast.norms import Floats, unit
from lexcontrast.search import neighbours
from lexcontrast.search.analyzer import Analyzer, Term
from lexcontrast.words.languages import ENGLISH
from lexcontrast.words.tokenizer import PHRASE_JOINER

COMMONER = 5
"""A log's word that the catalogue has is sent only to one that is this many times commoner."""

# In any language the function words are among this many commonest, and are short.
_STOP_WORD_RANKS, _SHORT, _LONGEST_STOP_WORD = 150, 3, 6
_FEWEST_WORDS_TO_TELL = 1000
_COMMON_WORDS = 2000
_NEAR_SHARE, _FEWEST_NEIGHBOURS = 0.01, 3
# Beyond the engine's stop words. They may be part of a term, as in `pull out`, but not a whole one.
_ENGLISH_FUNCTION_WORDS = (
    "about above after again against all also am among any because been before being below between "
    "both can cannot could did do does doing done down during each either few from had has have "
    "having he her here hers him his how however i its me might more most much must my neither nor "
    "off only onto other our out over own per same shall she should since so some than them "
    "therefore those though through thus too toward towards under until up upon us very via "
    "we were what when where whether which while who whom whose why within without would "
    "yet you your"
)


class Catalogue:
    """`terms` are the model's `size` commonest, from which rules are learned.

    A model lacks its text's rare words. `exact_counts`, made from the documents, has them all.
    """

    def __init__(
        self,
        model: Model,
        lexicon: Lexicon,
        analyzer: Analyzer,
        size: int,
        exact_counts: Mapping[str, int] | None = None,
    ) -> None:
        self.model, self.lexicon, self.analyzer = model, lexicon, analyzer
        self.is_english = analyzer.language == ENGLISH
        counts = model.counts
        if counts is None:
            # A vector file's words come commonest first, and Zipf's law gives their counts.
            counts = 5 * len(model) // np.arange(1, len(model) + 1)
        self.term_counts: Counter[Term] = Counter()
        self._rows: dict[Term, int] = {}
        for row in np.argsort(-counts, kind="stable").tolist():
            token = model.index_to_key[row]
            if (term := self.split(token)) and not analyzer.loses_symbols(token):
                self._rows.setdefault(term, row)
                self.term_counts[term] += int(counts[row])
        self.word_counts: Counter[str] = Counter(exact_counts)
        if exact_counts is None:
            for term, count in self.term_counts.items():
                for word in term:
                    self.word_counts[word] += count
        self.terms = {term: place for place, term in enumerate(list(self._rows)[:size])}

    def split(self, token: str) -> Term:
        """A model's or a lexicon's word, as the engine finds it in text."""
        return self.analyzer.split(token.replace(PHRASE_JOINER, " "))

    def found(self, word: str) -> int:
        """How often a query for the word matches, in any of the forms that share its stem."""
        return self._stem_counts[self.analyzer.stem(word)]

    def has_stop_word(self, term: Term) -> bool:
        if len(term) > 1 and self.is_english:
            return not self.analyzer.stop_words.isdisjoint(term)
        return not self._stop_words.isdisjoint(term)

    def is_in_dictionary(self, word: str) -> bool:
        return word in self._dictionary

    def is_hyphenated(self, term: Term) -> bool:
        return "-" in self.model.index_to_key[self._rows[term]]

    def vector(self, term: Term) -> Floats | None:
        """Of length 1, as the text alone left it."""
        row = self._rows.get(term)
        return None if row is None else unit(self._corpus_vectors[row].astype(np.float32))

    def near_enough(self, topn: int) -> int:
        """Among few words any pair is near, so a neighbour must also be among the nearest few."""
        return min(topn, max(int(_NEAR_SHARE * len(self.terms)), _FEWEST_NEIGHBOURS))

    def nearness(self, pairs: Sequence[tuple[Term, Term]], topn: int) -> NDArray[np.float64]:
        """For each pair of `terms`: the better and the worse of their ranks, and their cosine."""
        ranks = np.sort(neighbours.ranks(self._space, self._places(pairs), topn), axis=1)
        return np.column_stack([ranks, self.cosines(pairs)])

    def cosines(self, pairs: Sequence[tuple[Term, Term]]) -> Floats:
        return neighbours.cosines(self._space.vectors, self._places(pairs))

    def fit(self, topic: Floats, terms: Sequence[Term]) -> NDArray[np.float64]:
        """How well each term suits a topic: minus the log of the share of words that do better."""
        rivals = np.sort(self._common_vectors @ topic)

        def fit_of(word: str) -> float:
            vector = self.vector((word,))
            if vector is None or not topic.any():
                return math.log(2)
            better = len(rivals) - np.searchsorted(rivals, vector @ topic, "right")
            return -math.log((better + 1) / (len(rivals) + 1))

        return np.array([fmean(map(fit_of, term)) for term in terms])

    def similarity(self, term: Term, other: Term) -> float | None:
        """The model's own cosine, with its contrast."""
        if term not in self._rows or other not in self._rows:
            return None
        first, second = unit(self.model.vectors[[self._rows[term], self._rows[other]]])
        return float(first @ second)

    def _places(self, pairs: Sequence[tuple[Term, Term]]) -> NDArray[np.intp]:
        places = [self.terms[term] for pair in pairs for term in pair]
        return np.array(places, np.intp).reshape(-1, 2)

    @cached_property
    def _corpus_vectors(self) -> NDArray[np.floating]:
        return self.model.corpus_tables()[0]

    @cached_property
    def _space(self) -> Model:
        rows = [self._rows[term] for term in self.terms]
        return Model([" ".join(term) for term in self.terms], self._corpus_vectors[rows])

    @cached_property
    def _common_vectors(self) -> Floats:
        return unit(self._space.vectors[:_COMMON_WORDS])

    @cached_property
    def _stem_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for word, count in self.word_counts.items():
            counts[self.analyzer.stem(word)] += count
        return counts

    @cached_property
    def _stop_words(self) -> frozenset[str]:
        if self.is_english:
            return self.analyzer.stop_words | frozenset(_ENGLISH_FUNCTION_WORDS.split())
        if len(self.word_counts) < _FEWEST_WORDS_TO_TELL:
            return frozenset()
        # A catalogue's commonest words are also its products, which a wordnet has.
        listed = set(self.lexicon.entries)
        return frozenset(
            word
            for word, _ in self.word_counts.most_common(_STOP_WORD_RANKS)
            if word.isalpha() and len(word) <= (_SHORT if word in listed else _LONGEST_STOP_WORD)
        )

    @cached_property
    def _dictionary(self) -> frozenset[str]:
        return frozenset(self.lexicon.entries) | self._stop_words
