"""The two tables that a run trains: how they start, and what they mean at its end.

With subwords, the first table holds the n-grams' rows after the words' own.
"""

from typing import NamedTuple

import numpy as np

from lexcontrast import weights
from lexcontrast.corpus import EncodedCorpus
from lexcontrast.norms import Floats
from lexcontrast.settings import Settings
from lexcontrast.subwords import Subwords
from lexcontrast.training.continuing import Counts, Start


class CorpusVectors(NamedTuple):
    words: Floats
    contexts: Floats | None
    subwords: Subwords | None


class Parameters:
    def __init__(
        self, settings: Settings, corpus: EncodedCorpus, start: Start | None, workers: int
    ) -> None:
        self._size, self._corpus, self._start = settings.vector_size, corpus, start
        self._trained: Subwords | None = None
        self._untrained: Subwords | None = None
        if isinstance(settings.subwords, tuple):
            if start is None or start.model.subwords is None:
                self._trained = Subwords.for_words(corpus.words, *settings.subwords)
            elif start.has_corpus_vectors:
                self._trained = start.model.subwords.extended(corpus.words)
            else:
                self._untrained = start.model.subwords
        self.bags = None if self._trained is None else self._trained.bags(corpus.words)

        words, ngrams = len(corpus.words), 0 if self._trained is None else self._trained.rows
        weights.check_memory(words, self._size, ngrams)
        self.tables = (
            weights.random_table(words + ngrams, self._size, settings.seed, workers),
            weights.zero_table(words, self._size),
        )
        if start is not None:
            self._fill_from(start)

    @property
    def word_rows(self) -> weights.Table:
        return self.tables[0][: len(self._corpus.words)]

    def corpus_vectors(self, *, spoil: bool) -> CorpusVectors:
        """With `spoil` they take the tables' memory, and training cannot go on."""
        inputs, contexts = (
            weights.unpadded(table, self._size) if spoil else table[:, : self._size].copy()
            for table in self.tables
        )
        words, ngrams = np.split(inputs, [len(contexts)])
        subwords = self._untrained
        if self._trained is not None:
            subwords = self._trained.with_table(ngrams)
            subwords.compose(self._corpus.words, words)
        if (start := self._start) is not None:
            counts = self._corpus.counts
            uses = start.earlier_uses(len(counts))
            start.hold_back(words, start.words, counts, uses)
            if start.contexts is not None:
                start.hold_back(contexts, start.contexts, counts, uses)
            if self._trained is not None and start.model.subwords is not None:
                by_ngram = self._by_ngram(counts), self._by_ngram(uses)
                start.hold_back(ngrams, start.model.subwords.table, *by_ngram)
            if start.is_foreign:
                # A little text gives context vectors only to its own words.
                return CorpusVectors(words, None, subwords)
        return CorpusVectors(words, contexts, subwords)

    def _fill_from(self, start: Start) -> None:
        inputs, contexts = (table[:, : self._size] for table in self.tables)
        words, ngrams = np.split(inputs, [len(contexts)])
        start.copy_into(words, start.words)
        if start.contexts is not None:
            start.copy_into(contexts, start.contexts)
        if self._trained is not None and start.model.subwords is not None:
            start.copy_into(ngrams, start.model.subwords.table)
            old_words = start.model.index_to_key
            self._trained.with_table(ngrams).decompose(old_words, words[: len(old_words)])

    def _by_ngram(self, counts: Counts) -> Counts:
        assert self.bags is not None and self._trained is not None  # noqa: PT018
        uses = np.repeat(counts, self.bags.sizes)
        return np.bincount(self.bags.members, uses, self._trained.rows).astype(np.int64)
