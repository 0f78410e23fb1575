"""A wordnet's lemmas, respelled as people write them."""

import re
from collections.abc import Callable

from lexcontrast.lexicon.spellings import entries

# `GAP!` says that a language has no word for a synset. Hebrew marks some spellings with a `!`, and
# Chinese writes the particle that makes an adjective or an adverb as `+的` or `+地`.
_MARKS = re.compile(r"^(?:PSEUDO)?GAP!$|^!|\+[的地得]$", re.MULTILINE)
_RUSSIAN_STRESS = re.compile("(?<=[\u0400-\u04ff])[\u0300\u0301]")
# From here on, Unicode has the scripts in which one character is a word.
_FIRST_IDEOGRAPH = "\u2e80"

_POINTS = "[\u05b0-\u05c2]*"
_VOWEL_LETTERS = (
    # An `u`, and an `o` that neither stands on a vav nor comes before a silent letter.
    (re.compile(f"\u05bb|(?<!\u05d5)\u05b9(?!{_POINTS}[\u05d0\u05d4\u05d5])"), "\u05d5"),
    # An `i` before a doubled letter.
    (
        re.compile(f"\u05b4(?={_POINTS}[\u05d1-\u05d8\u05da-\u05ea][\u05b0-\u05bb]?\u05bc)"),
        "\u05d9",
    ),
)


def _in_full_spelling(text: str) -> str:
    """Hebrew without points writes some of its vowels as letters."""
    for points, letter in _VOWEL_LETTERS:
        text = points.sub(letter, text)
    return text


def _replacing(old: str, new: str) -> Callable[[str], str]:
    return lambda text: text.translate(str.maketrans(old, new))


# The other way in which much text spells a lemma.
_RESPELLINGS = {
    "he": _in_full_spelling,
    "ru": _replacing("\u0451\u0401", "\u0435\u0415"),
    "ar": _replacing("\u0622\u0623\u0625", "\u0627" * 3),
    "fa": _replacing("\u064a\u0643", "\u06cc\u06a9"),
    "fr": lambda text: text.replace("œ", "oe"),
    "ro": _replacing("şţŞŢ", "șțȘȚ"),
}


def written_forms(lemmas: list[str], language: str | None) -> list[list[str]]:
    """Each lemma's entry, in one list for each way of spelling. What is no word becomes ``""``."""
    text = _RUSSIAN_STRESS.sub("", _MARKS.sub("", "\n".join(lemmas)))
    texts = [text, _RESPELLINGS[language](text)] if language in _RESPELLINGS else [text]
    return [
        [word if _is_word(word) else "" for word in entries(spelled.split("\n"), language)]
        for spelled in dict.fromkeys(texts)
    ]


def _is_word(word: str) -> bool:
    return (len(word) > 1 or word >= _FIRST_IDEOGRAPH) and not word.isdigit()
