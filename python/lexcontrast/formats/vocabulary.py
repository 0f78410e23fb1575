"""The words of other programs' files, some of which are broken or repeated."""

import codecs
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import warn
from lexcontrast.files import StrPath, codec_name, naming_read_faults

# Below this many words, a single one that is not UTF-8 may well show the file's encoding.
_FEWEST_WORDS_TO_JUDGE = 10
_WORDS_PER_BROKEN_WORD = 1_000


def decode_words(
    path: StrPath, spellings: list[bytes], encoding: str | None
) -> tuple[list[str], list[int]]:
    """The words as text, and the rows of those that are broken.

    word2vec's own tool cuts a long word at a byte limit, even inside a character. Such a word
    keeps its row, with its stray bytes written as `\\xe5`. Many of them mean another encoding.
    """
    codec = codec_name(encoding)
    with suppress(UnicodeDecodeError):
        return [spelling.decode(codec) for spelling in spellings], []

    words, broken = [], []
    for row, spelling in enumerate(spellings):
        try:
            words.append(spelling.decode(codec))
        except UnicodeDecodeError:
            words.append(spelling.decode(codec, "backslashreplace"))
            broken.append(row)
    sound = sum(not spelling.isascii() for spelling in spellings) - len(broken)
    sound += sum(_is_cut_after_a_whole_character(spellings[row], codec) for row in broken)
    rare = max(len(words) // _WORDS_PER_BROKEN_WORD, len(words) >= _FEWEST_WORDS_TO_JUDGE)
    if len(broken) > max(sound, rare):
        with naming_read_faults(path, encoding):
            raise UnicodeError
    return words, broken


def _is_cut_after_a_whole_character(spelling: bytes, codec: str) -> bool:
    """Unlike a lone high byte at the end, as in Latin-1's `café`, that shows the encoding."""
    try:
        return not codecs.getincrementaldecoder(codec)().decode(spelling).isascii()
    except UnicodeError:
        return False


def warn_of_broken_words(path: StrPath, words: list[str], broken: list[int]) -> None:
    if broken:
        warn(
            f"{path} has bytes that are not text in {len(broken):,} of its words, such as "
            f"{words[broken[0]][:40]} (row {broken[0] + 1:,}), which are kept in that form. "
            "If it has another encoding, name it (--encoding)."
        )


def first_rows(path: StrPath, words: list[str]) -> NDArray[np.intp] | None:
    """If a word is repeated, warn, and give the rows to keep: the first of each word."""
    if len(set(words)) == len(words):
        return None
    firsts: dict[str, int] = {}
    repeats = [word for row, word in enumerate(words) if firsts.setdefault(word, row) != row]
    warn(
        f"{path} repeats words, such as {repeats[0]!r}. The first row of each is kept, "
        f"and {len(repeats):,} dropped."
    )
    return np.fromiter(firsts.values(), np.intp)
