"""The two tables that a run trains: how they start, and what they mean at its end."""

from typing import NamedTuple

from lexcontrast import weights
from lexcontrast.corpus import EncodedCorpus
from lexcontrast.norms import Floats
from lexcontrast.settings import Settings
from lexcontrast.training.continuing import Start


class CorpusVectors(NamedTuple):
    words: Floats
    contexts: Floats


class Parameters:
    def __init__(
        self, settings: Settings, corpus: EncodedCorpus, start: Start | None, workers: int
    ) -> None:
        self._size, self._counts, self._start = settings.vector_size, corpus.counts, start
        rows = len(corpus.words)
        weights.check_memory(rows, self._size)
        self.tables = (
            weights.random_table(rows, self._size, settings.seed, workers),
            weights.zero_table(rows, self._size),
        )
        if start is not None:
            start.fill(*self.tables)

    def corpus_vectors(self, *, spoil: bool) -> CorpusVectors:
        """With `spoil` they take the tables' memory, and training cannot go on."""
        words, contexts = (
            weights.unpadded(table, self._size) if spoil else table[:, : self._size].copy()
            for table in self.tables
        )
        if self._start is not None:
            self._start.hold_back(words, contexts, self._counts)
        return CorpusVectors(words, contexts)
