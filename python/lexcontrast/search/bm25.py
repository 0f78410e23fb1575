"""A small search engine that ranks as Lucene does, to try rules out on.

Rules turn a query into clauses, and a document's score is the sum of its clauses' BM25 scores.
Single words that stand for each other make one clause: their counts add up, and they are taken to
be as common as the commonest. Once any rule brings a phrase, each alternative is its own clause.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import needs_extra
from lexcontrast.search.analyzer import Analyzer, Term
from lexcontrast.search.rules import Choices

with needs_extra("search"):
    # Its index has neither synonyms nor phrases, so the counts are made here.
    from bm25s.scoring import _score_idf_lucene, _score_tfc_lucene

Documents = NDArray[np.int64]
Postings = tuple[Documents, NDArray[np.float64]]

# Lucene's defaults.
_K1, _B = 1.2, 0.75
_CLAUSES_CACHED = 2**15
_PLACE_BITS = 32


class Index:
    """The places of every stem in some documents."""

    def __init__(self, texts: Iterable[str], analyzer: Analyzer) -> None:
        self.analyzer = analyzer
        ids: dict[str, int] = defaultdict(count().__next__)
        tokens, sizes = array("i"), array("q")
        for text in texts:
            words = analyzer.split(text)
            tokens.extend(map(ids.__getitem__, words))
            sizes.append(len(words))
        word_of_token = np.asarray(tokens)
        self.word_counts = dict(zip(ids, np.bincount(word_of_token).tolist(), strict=True))

        self._stem_ids: dict[str, int] = {"": 0}
        stem_of_word = [
            self._stem_ids.setdefault(analyzer.stem(w), len(self._stem_ids)) for w in ids
        ]
        stems = np.array(stem_of_word, np.int32)[word_of_token]
        documents = np.repeat(np.arange(len(sizes)), sizes)
        # A place is a document and a token in one number, so that a phrase's are consecutive.
        places = (documents << _PLACE_BITS) + np.arange(len(stems))
        self._places = places[np.argsort(stems, kind="stable")]
        self._starts = np.cumulative_sum(np.bincount(stems), include_initial=True)

        lengths = np.bincount(documents[stems > 0], minlength=len(sizes))
        self._size = max(int(np.count_nonzero(lengths)), 1)
        self._mean_length = lengths.sum() / self._size
        self._lengths = _as_stored(lengths)
        self._scored = lru_cache(_CLAUSES_CACHED)(self._score)

    def scores(self, query: Iterable[Choices]) -> NDArray[np.float32]:
        """Each document's score."""
        total = np.zeros(len(self._lengths))
        for clause in self._clauses(list(query)):
            documents, scores = self._scored(clause)
            total[documents] += scores
        return total.astype(np.float32)

    def search(self, query: Iterable[Choices], depth: int) -> Documents:
        """The best documents that match. Of two that tie, the earlier comes first."""
        scores = self.scores(query)
        found = np.flatnonzero(scores > 0)
        scores = scores[found]
        if len(found) > depth:
            best = scores >= np.partition(scores, -depth)[-depth]
            found, scores = found[best], scores[best]
        return found[np.argsort(-scores, kind="stable")[:depth]]

    def matches(self, term: Term) -> Postings:
        """The documents that have a word or a phrase, and how often."""
        starts = None
        for offset, stem in enumerate(map(self.analyzer.stem, term)):
            # A stop word leaves a gap, which any word fills.
            if stem:
                at = self._stem_ids.get(stem)
                span = slice(0) if at is None else slice(*self._starts[at : at + 2])
                here = self._places[span] - offset
                starts = (
                    here if starts is None else np.intersect1d(starts, here, assume_unique=True)
                )
        places = self._places[:0] if starts is None else starts + len(term)
        documents, counts = np.unique(places >> _PLACE_BITS, return_counts=True)
        return documents, counts.astype(float)

    def _clauses(self, query: list[Choices]) -> Iterator[tuple[tuple[Term, float], ...]]:
        is_graph = any(len(choices) > 1 and max(map(len, choices)) > 1 for choices in query)
        for choices in query:
            if len(choices) == 1:
                # A replacement with no alternative is plain words, and its weight is the last's.
                ((term, weight),) = choices.items()
                yield from ((((word,), 1.0),) for word in term[:-1])
                yield ((term[-1:], weight),)
            elif is_graph and max(map(len, choices)) > 1:
                yield from ((choice,) for choice in choices.items())
            else:
                yield tuple(choices.items())

    def _score(self, clause: tuple[tuple[Term, float], ...]) -> Postings:
        if len(clause) == 1:
            ((term, boost),) = clause
            documents, counts = self.matches(term)
            words = (
                [len(documents)] if len(term) == 1 else [len(self.matches((w,))[0]) for w in term]
            )
            idf = boost * math.fsum(
                _score_idf_lucene(found, self._size) for found in words if found
            )
        else:
            postings = [(*self.matches(term), weight) for term, weight in clause]
            documents, slots = np.unique(np.hstack([p[0] for p in postings]), return_inverse=True)
            counts = np.bincount(slots, np.hstack([p[1] * p[2] for p in postings])).astype(float)
            idf = _score_idf_lucene(max(len(p[0]) for p in postings), self._size)
        lengths = self._lengths[documents]
        return documents, idf * _score_tfc_lucene(counts, lengths, self._mean_length, _K1, _B)


def _as_stored(lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """Lucene keeps a length in one byte: exactly up to 24, and then four bits of the rest."""
    rest = np.maximum(lengths - 24, 0)
    dropped = np.maximum(np.frexp(rest)[1] - 4, 0)
    return lengths - rest + (rest >> dropped << dropped)
