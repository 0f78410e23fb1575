"""What two words' letters say of whether they are one word."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import OSA, LCSseq

LONGEST_COMPOUND = 40
# What a slip costs: another spelling of a sound, a wrong vowel, and any other letter.
SOUND_SLIP, VOWEL_SLIP, SLIP = 1.0, 2.0, 3.0
_WORDS_CACHED = 2**16

# Ways to write one sound, in the languages that use the Latin alphabet.
_SAME_SOUNDS = {"ph": "f", "th": "t", "ck": "k", "c": "k", "z": "s", "y": "i", "ß": "ss"}
_SAME_SOUNDS |= {"ae": "e", "oe": "e", "ou": "o", "ue": "u", "æ": "e", "œ": "e"}
_SOUND = re.compile("|".join(_SAME_SOUNDS))
_ACCENT = re.compile("[\u0300-\u036f]")
_DOUBLED = re.compile(r"(.)\1+")
_VOWEL = re.compile("[aeiouy]")


@lru_cache(_WORDS_CACHED)
def sound(word: str) -> str:
    """The same for `colour` and `color`, `café` and `cafe`, or `dryer` and `drier`."""
    plain = word if word.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", word))
    return _DOUBLED.sub(r"\1", _SOUND.sub(lambda found: _SAME_SOUNDS[found[0]], plain))


def consonants(word: str) -> str:
    """The sound without its vowels, which are what poor spellers get wrong."""
    return _VOWEL.sub("", sound(word))


def likeness(word: str, other: str) -> float:
    return OSA.normalized_similarity(word, other)


def abbreviates(short: str, long: str) -> bool:
    """Whether `short` is the first letter of `long` and some of the others, in order."""
    return (
        2 <= len(short) <= len(long) - 2
        and short[0] == long[0]
        and LCSseq.similarity(short, long) == len(short)
    )


def is_contraction(word: str) -> bool:
    """Whether vowels seem to have been left out, as in `blk`."""
    return len(word) >= 3 and word.isascii() and word.isalpha() and not _VOWEL.search(word, 1)


def is_letters(word: str) -> bool:
    """As `str.isalpha`, but the vowel signs of Hindi or Thai count too."""
    return word.isalpha() or all(unicodedata.category(letter)[0] in "LM" for letter in word)


def slip_cost(typed: str, meant: str) -> float:
    """Minus the log of the chance that someone types the one word for the other."""
    edits, has_same_consonants = OSA.distance(typed, meant), consonants(typed) == consonants(meant)
    if sound(typed) == sound(meant):
        return SOUND_SLIP
    # People seldom get the first letter wrong.
    return (VOWEL_SLIP if has_same_consonants else SLIP) * edits + 2.0 * (typed[0] != meant[0])
