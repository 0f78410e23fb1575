"""A corpus with its phrases joined. They take counts from their words, so it is counted again."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from lexcontrast import _core
from lexcontrast.corpus.collocations import find_collocations
from lexcontrast.corpus.pieces import VERBATIM, Ids, pack, starts_of, table_of
from lexcontrast.corpus.reading import Reading
from lexcontrast.corpus.recoding import word_ids
from lexcontrast.corpus.spill import SpillFile
from lexcontrast.corpus.vocabulary import Claim, Selection, Vocabulary, merge_counts
from lexcontrast.words.phrases import PHRASE_JOINER, Phrase, PhraseMatcher


class JoinedCorpus:
    def __init__(
        self,
        reading: Reading,
        selection: Selection,
        listed: Collection[Phrase],
        workers: int,
        *,
        learns: bool,
    ) -> None:
        self._segments, self._selection, self._workers = reading.segments, selection, workers
        self._listed = set(listed)
        self.phrases = set(listed)
        needed = {*selection.wanted, *selection.known, *chain.from_iterable(listed)}
        needed |= set(map(PHRASE_JOINER.join, listed))
        # A word that is always in a phrase gives up its place to a rarer one.
        room = selection.max_size and selection.max_size * (1 + learns) + len(needed)
        tables = [numbering.words for numbering in reading.numberings]
        self._single = merge_counts(
            tables, replace(selection, wanted=needed, max_size=room), workers
        )
        # All that may be a token once the phrases are joined.
        self._ids: dict[str, int] = {}
        self._add_tokens([*self._single.words, *sorted(needed)])

    def learn_phrases(self, tokens: int, spill: SpillFile) -> None:
        words, counts = self._single
        counts = counts * np.array(list(map(_can_be_in_phrase, words)), np.int64)
        pairs = find_collocations(
            self._unjoined(), counts, tokens, self._selection.min_count, spill
        )
        learned = sorted((words[first], words[second]) for first, second in pairs.tolist())
        self.phrases.update(learned)
        self._add_tokens(list(map(PHRASE_JOINER.join, learned)))

    def count(self) -> Vocabulary:
        """The words and phrases to train. Afterwards `phrases` are only those."""
        vocabulary = self._counted(self._selection)
        # A learned phrase may lose its words to an overlapping one, or find no room. It is
        # dropped, or its words would be lost with it.
        kept = set(vocabulary.words)
        if dropped := {p for p in self.phrases - self._listed if PHRASE_JOINER.join(p) not in kept}:
            self.phrases -= dropped
            learned = map(PHRASE_JOINER.join, self.phrases - self._listed)
            wanted = {*self._selection.wanted, *learned}
            vocabulary = self._counted(replace(self._selection, wanted=wanted))
        return vocabulary

    def blocks(self, words: list[str]) -> Iterator[Ids]:
        """The corpus as ids into `words`."""
        final = table_of(pack(words)).find(pack(self._ids), VERBATIM)
        is_kept = np.append(final != _core.NO_WORD, False)
        starts, members = starts_of(is_kept), final[is_kept[:-1]]
        return (_core.recode(block, starts, members) for block in self._joined())

    def _add_tokens(self, tokens: list[str]) -> None:
        for token in tokens:
            self._ids.setdefault(token, len(self._ids))

    def _unjoined(self) -> Iterator[Ids]:
        # Gaps stay, or the words on both sides of a rare one would look like neighbours.
        return word_ids(self._segments, list(self._ids), self._workers, keep_gaps=True)

    def _joined(self) -> Iterator[Ids]:
        return PhraseMatcher(self.phrases, self._ids).join_ids(self._unjoined())

    def _counted(self, selection: Selection) -> Vocabulary:
        tokens = list(self._ids)
        # With one more place, for gaps and line ends.
        counts = np.zeros(len(tokens) + 1, np.int64)
        for block in self._joined():
            np.add.at(counts, np.minimum(block, len(tokens)), 1)
        claims = selection.claims(table_of(pack(tokens)))
        order = np.argsort(-counts[:-1], kind="stable")
        order = order[counts[order] >= np.where(claims[order] > Claim.NONE, 1, selection.min_count)]
        order = order[selection.within_size(claims[order])]
        return Vocabulary([tokens[place] for place in order.tolist()], counts[order])


def _can_be_in_phrase(word: str) -> bool:
    """Not a number, nor the punctuation of a text that came split."""
    return word.isalpha() or any(map(str.isalpha, word))
