"""Telling from the counts whether a corpus is in a script with no spaces, and splitting it if so.

The whole corpus decides, so the names that English text quotes in Chinese are left as they are.
"""

from dataclasses import replace

import numpy as np

from lexcontrast.corpus.pieces import CountedWords, Numbering
from lexcontrast.words.segmenting import UNSPACED_LANGUAGES, looks_unsplit
from lexcontrast.words.tokenizer import Tokenizer

# Of the text's bytes, those in tokens too long to be words. Text that its owner has split has a
# few in a hundred, and text that nobody has split has most.
_UNSPLIT_SHARE = 1 / 3
_UNSPLIT_SHARE_IN_SUCH_A_LANGUAGE = 1 / 10
# UTF-8 starts each character of those scripts with at least this byte.
_LEAST_FIRST_BYTE = 0xE0


def split_if_unspaced(numberings: list[Numbering], tokenizer: Tokenizer) -> Tokenizer:
    """Split the words of `numberings` further if they need it. Gives the tokenizer in effect."""
    if tokenizer.name != "unicode" or tokenizer.revision == 1 or tokenizer.segments:
        return tokenizer
    of_text = [numbering for numbering in numberings if numbering.tokenizer]
    unsplit, total = np.sum([(0, 0), *(_unsplit_bytes(each.words) for each in of_text)], axis=0)
    is_expected = tokenizer.language in UNSPACED_LANGUAGES
    if unsplit <= total * (_UNSPLIT_SHARE_IN_SUCH_A_LANGUAGE if is_expected else _UNSPLIT_SHARE):
        return tokenizer
    for numbering in of_text:
        numbering.split_further(tokenizer.segmented)
    return replace(tokenizer, segments=True)


def _unsplit_bytes(words: CountedWords) -> tuple[int, int]:
    """The bytes of text in clauses, and in all."""
    unsplit = total = 0
    for spelling, counts in words.batches():
        letters = np.frombuffer(spelling, np.uint8)
        bounds = np.append(0, np.flatnonzero(letters == 0) + 1)
        sizes = (np.diff(bounds) - 1) * counts
        total += int(sizes.sum())
        is_foreign = np.maximum.reduceat(letters, bounds[:-1]) >= _LEAST_FIRST_BYTE
        spans = np.column_stack([bounds[:-1], bounds[1:], sizes])[is_foreign].tolist()
        unsplit += sum(size for at, end, size in spans if looks_unsplit(spelling[at:end].decode()))
    return unsplit, total
