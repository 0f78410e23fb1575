"""The corpus as the trainer reads it: word ids in a temporary file."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.corpus.phrases import join_phrases
from lexcontrast.corpus.pieces import VERBATIM, Ids, Numbering, pack, starts_of
from lexcontrast.corpus.reading import Segment, read_segments, results_in_order
from lexcontrast.corpus.sources import Sources
from lexcontrast.corpus.spill import SpillFile
from lexcontrast.corpus.vocabulary import (
    Vocabulary,
    VocabularyRules,
    merge_counts,
    table_of,
    within_size,
)
from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.words.tokenizer import PHRASE_JOINER, Tokenizer, TokenizerName


@dataclass(frozen=True)
class EncodedCorpus:
    words: list[str]
    counts: NDArray[np.int64]
    tokens: int
    """All that were read, those outside the vocabulary too."""
    tokenizer: Tokenizer
    """The one that was in effect: `whitespace` if the corpus came already split."""
    ids: Ids
    release_pages: Callable[[], None]


@contextmanager
def encode(
    sources: Sources,
    rules: VocabularyRules,
    *,
    tokenizer: Tokenizer | TokenizerName,
    workers: int,
    temp_dir: StrPath | None = None,
    known_words: list[str] | None = None,
) -> Iterator[EncodedCorpus]:
    """Read the corpus once. `known_words` open the vocabulary, whether they occur or not."""
    known = known_words or []
    by_name = isinstance(tokenizer, str)
    tokenizer = Tokenizer(tokenizer) if isinstance(tokenizer, str) else tokenizer
    own = {*rules.own_terms, *map(tokenizer.token, rules.own_terms)} - {""}
    phrases = {*rules.phrases, *(token for token in own if PHRASE_JOINER in token)}
    rules = replace(rules, wanted={*rules.wanted, *own, *known}, phrases=phrases)
    with closing(SpillFile(temp_dir)) as output:
        with ExitStack() as scratch:
            segments, was_text = read_segments(
                sources,
                tokenizer,
                workers,
                lambda: scratch.enter_context(closing(SpillFile(temp_dir))),
            )
            tables = [numbering.words for numbering in {part.numbering for part in segments}]
            tokens = sum(int(table.counts.read().sum()) for table in tables)
            if rules.phrases:
                vocabulary, blocks_for = _with_phrases(segments, rules, workers)
            else:
                vocabulary = merge_counts(tables, rules, workers)

                def blocks_for(words: list[str]) -> Iterator[Ids]:
                    return _word_ids(segments, words, workers, keep_gaps=False)

            if not vocabulary.words or vocabulary.counts[0] < (1 if known else rules.min_count):
                raise InputError(
                    f"No word occurs at least min_count={rules.min_count} times (the corpus has "
                    f"{tokens:,} tokens). Lower min_count or give more text."
                )
            words, counts = _known_first(vocabulary, known) if known else vocabulary
            for block in blocks_for(words):
                output.append(block)
        used = tokenizer if was_text else replace(tokenizer, name="whitespace")
        if by_name:
            used = used.name  # type: ignore[assignment]
        yield EncodedCorpus(words, counts, tokens, used, output.map_ids(), output.release_pages)


def _known_first(vocabulary: Vocabulary, known: list[str]) -> Vocabulary:
    counts = dict.fromkeys(known, 0) | dict(zip(*vocabulary, strict=True))
    return Vocabulary(list(counts), np.array(list(counts.values()), np.int64))


def _word_ids(
    segments: list[Segment], words: list[str], workers: int, *, keep_gaps: bool
) -> Iterator[Ids]:
    """Each segment as ids into `words`. Other words are dropped, or become `len(words)`."""
    vocabulary = table_of(pack(words))
    # Workers wait for a table that is being made, rather than each making it.
    locks = {part.numbering: threading.Lock() for part in segments}

    @lru_cache(maxsize=4 * workers)
    def recoding(numbering: Numbering) -> tuple[Ids, Ids]:
        table = numbering.words
        members = vocabulary.find(table.spelling.read().tobytes(), VERBATIM)[table.members.read()]
        if keep_gaps:
            return table.starts.read(), np.minimum(members, len(words))
        is_known = members != _core.NO_WORD
        return starts_of(is_known)[table.starts.read()], members[is_known]

    def recode(segment: Segment) -> Ids:
        with locks[segment.numbering]:
            starts, members = recoding(segment.numbering)
        return _core.recode(segment.ids.read(), starts, members)

    with ThreadPoolExecutor(workers) as pool:
        yield from results_in_order((pool.submit(recode, part) for part in segments), 2 * workers)


def _with_phrases(
    segments: list[Segment], rules: VocabularyRules, workers: int
) -> tuple[Vocabulary, Callable[[list[str]], Iterator[Ids]]]:
    """Phrases take counts from their words, so the corpus's ids are counted again once joined."""
    parts = {phrase: phrase.split(PHRASE_JOINER) for phrase in sorted(rules.phrases)}
    needed = {*rules.wanted, *parts, *(word for words in parts.values() for word in words)}
    room = rules.max_size and rules.max_size + len(needed)
    tables = [numbering.words for numbering in {part.numbering for part in segments}]
    single = merge_counts(tables, replace(rules, wanted=needed, max_size=room), workers).words
    candidates = list(dict.fromkeys([*single, *sorted(needed - {""})]))
    index = {word: place for place, word in enumerate(candidates)}
    phrases = {
        tuple(index[word] for word in words): index[phrase]
        for phrase, words in parts.items()
        if all(words)
    }

    def joined() -> Iterator[Ids]:
        # Gaps stay, or the words on both sides of a rare one would look like neighbours.
        blocks = _word_ids(segments, candidates, workers, keep_gaps=True)
        return join_phrases(blocks, phrases) if phrases else blocks

    counts = np.zeros(len(candidates), np.int64)
    for block in joined():
        np.add.at(counts, block[block < len(candidates)], 1)
    is_wanted = np.array([word in rules.wanted for word in candidates])
    order = np.argsort(-counts, kind="stable")
    order = order[counts[order] >= np.where(is_wanted[order], 1, rules.min_count)]
    order = order[within_size(is_wanted[order], rules.max_size)]

    def blocks_for(words: list[str]) -> Iterator[Ids]:
        final = table_of(pack(words)).find(pack(candidates), VERBATIM)
        is_kept = np.append(final != _core.NO_WORD, False)
        starts, members = starts_of(is_kept), final[is_kept[:-1]]
        return (_core.recode(block, starts, members) for block in joined())

    return Vocabulary([candidates[place] for place in order], counts[order]), blocks_for
