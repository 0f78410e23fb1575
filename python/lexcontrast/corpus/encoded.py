"""The corpus as the trainer reads it: word ids in a temporary file."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lexcontrast.corpus import own_terms
from lexcontrast.corpus.joining import JoinedCorpus
from lexcontrast.corpus.pieces import Ids
from lexcontrast.corpus.reading import read_segments
from lexcontrast.corpus.recoding import word_ids
from lexcontrast.corpus.sources import Sources
from lexcontrast.corpus.spill import SpillFile
from lexcontrast.corpus.unspaced import split_if_unspaced
from lexcontrast.corpus.vocabulary import Selection, Vocabulary, merge_counts
from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.words.tokenizer import PHRASE_JOINER, Tokenizer


@dataclass(frozen=True)
class VocabularyRules:
    min_count: int
    max_size: int | None = None
    own_terms: Collection[str] = ()
    """The user's words and phrases as typed. Each is one token, kept however rare it is."""
    learn_phrases: bool = False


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
    integer_tokens: bool = False
    """Whether some tokens were given as integers."""


@contextmanager
def encode(
    sources: Sources,
    rules: VocabularyRules,
    *,
    tokenizer: Tokenizer,
    workers: int,
    temp_dir: StrPath | None = None,
    known_words: list[str] | None = None,
) -> Iterator[EncodedCorpus]:
    """Read the corpus once. `known_words` open the vocabulary, whether they occur or not."""
    known = known_words or []
    tokenizer = tokenizer.with_terms(rules.own_terms)
    with closing(SpillFile(temp_dir)) as output:
        with ExitStack() as scratch:

            def new_spill() -> SpillFile:
                return scratch.enter_context(closing(SpillFile(temp_dir)))

            reading = read_segments(sources, tokenizer, workers, new_spill)
            numberings = reading.numberings
            tokenizer = split_if_unspaced(numberings, tokenizer)
            tokens = sum(int(each.words.counts.read().sum()) for each in numberings)
            are_text = [each.tokenizer is not None for each in numberings]
            own, listed = own_terms.spellings(
                rules.own_terms,
                tokenizer,
                has_verbatim_tokens=tokenizer.name == "whitespace" or not all(are_text),
            )
            # The first revision let own words take every place.
            reserved = (rules.max_size or 0) // 2 if tokenizer.revision > 1 else 0
            selection = Selection(rules.min_count, rules.max_size, own, known, reserved)

            joined = None
            if listed or tokenizer.phrases or rules.learn_phrases:
                joined = JoinedCorpus(
                    reading,
                    selection,
                    listed | tokenizer.phrases,
                    workers,
                    learns=rules.learn_phrases,
                )
                if rules.learn_phrases:
                    joined.learn_phrases(tokens, new_spill())
                vocabulary = joined.count()
            else:
                vocabulary = merge_counts([each.words for each in numberings], selection, workers)
            if not vocabulary.words or vocabulary.counts[0] < (1 if known else rules.min_count):
                raise InputError(
                    f"No word occurs at least min_count={rules.min_count} times (the corpus has "
                    f"{tokens:,} tokens). Lower min_count or give more text."
                )

            words, counts = _known_first(vocabulary, known) if known else vocabulary
            if joined:
                blocks = joined.blocks(words)
                kept = set(words)
                phrases = (each for each in joined.phrases if PHRASE_JOINER.join(each) in kept)
                tokenizer = replace(tokenizer, phrases=frozenset(phrases))
            else:
                blocks = word_ids(reading.segments, words, workers, keep_gaps=False)
            for block in blocks:
                output.append(block)
        if not any(are_text):
            tokenizer = replace(tokenizer, name="whitespace")
        ids = output.map_ids()
        yield EncodedCorpus(
            words, counts, tokens, tokenizer, ids, output.release_pages, reading.has_integers
        )


def _known_first(vocabulary: Vocabulary, known: list[str]) -> Vocabulary:
    counts = dict.fromkeys(known, 0) | dict(zip(*vocabulary, strict=True))
    return Vocabulary(list(counts), np.array(list(counts.values()), np.int64))
