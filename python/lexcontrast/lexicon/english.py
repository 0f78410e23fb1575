"""What the package knows of English words: their forms, and whether a vocabulary is English."""

import re
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon import shipped

# WordNet has only nouns, verbs, adjectives and adverbs.
_FUNCTION_WORDS = (
    "the and for with from that this these those which who whom whose what when where how why "
    "she her his him its our you your they them their would could should than into because"
)
_WORDS_SAMPLED = 5000

_ENDINGS = {"n": ["s"], "v": ["s", "ed", "ing"], "a": ["er", "est"], "r": []}
_NEGATING_PREFIX = re.compile(r"(?:un|non-?|anti-?|dis|in|im(?=[bmp])|il(?=l)|ir(?=r))(.{4,})")
_NEGATING_SUFFIX = re.compile(r"(.{3,})less")
_MEN = re.compile("mens?$")


def adjectives() -> list[str]:
    return list(shipped.adjective_list("all"))


def first_sense_antonyms() -> list[tuple[str, str]]:
    """Each adjective whose first sense has a direct antonym, with that antonym."""
    return [(word, antonym) for word, antonym in shipped.adjective_list("antonyms")]


def regular_forms(word: str, pos: str = "nva", irregular: Collection[str] = ()) -> list[str]:
    """The word's regular forms as each part of speech in `pos`, less those that `irregular` ones
    replace. Some are no real words: keep those that a vocabulary has."""
    forms = []
    for letter in pos:
        # `hopped` and `hopping` rule out `hoped` and `hoping`, which belong to another word.
        replaced = [end for end in _ENDINGS[letter] if word + word[-1:] + end in irregular]
        if letter == "v" and any(not form.endswith(("ing", "s")) for form in irregular):
            replaced.append("ed")
        forms += [_with_ending(word, end) for end in _ENDINGS[letter] if end not in replaced]
        # `women` and `firemen`, but `humans`: both are listed, and a corpus has only the right one.
        if letter == "n" and word.endswith("man"):
            forms.append(f"{word[:-2]}en")
    return list(dict.fromkeys(forms))


def _with_ending(word: str, ending: str) -> str:
    if re.search("[^aeiou]y$", word) and ending != "ing":
        return word[:-1] + ("ies" if ending == "s" else f"i{ending}")
    if ending == "s":
        return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")
    keeps_e = ending == "ing" and (word == "be" or word.endswith(("ee", "oe", "ye")))
    return (word if keeps_e else word.removesuffix("e")) + ending


def plain_forms(word: str) -> set[str]:
    """The word, and what it is without a possessive: `woman` for `women's` and `womens`."""
    plain = word.removesuffix("'s")
    return {word, plain, _MEN.sub("man", plain)}


def negated_stems(word: str) -> list[str]:
    """The words that this one would negate, going by its spelling: `useful` for `useless`.

    Spelling alone also offers `migration` for `immigration`, so the caller needs more evidence.
    """
    prefixed, suffixed = _NEGATING_PREFIX.fullmatch(word), _NEGATING_SUFFIX.fullmatch(word)
    return ([prefixed[1]] if prefixed else []) + ([f"{suffixed[1]}ful"] if suffixed else [])


def looks_english(words: Sequence[str], counts: NDArray[np.int64] | None) -> bool:
    """Whether most of a corpus is English words. Without counts, the commonest must come first."""
    known, function_words = shipped.wordnet_links("graded").index, set(_FUNCTION_WORDS.split())
    weights = 1 / np.arange(10, 10 + len(words)) if counts is None else counts
    total = lettered = english = 0.0
    for word, weight in zip(map(str.lower, words[:_WORDS_SAMPLED]), weights.tolist(), strict=False):
        total += weight
        # Shorter words are English abbreviations in any language, and numbers are in none.
        if len(word) > 2 and not word.isdigit() and word.isalnum():
            lettered += weight
            english += weight * (word in known or word in function_words)
    return english > max(lettered / 2, total / 20)


shipped_links = shipped.wordnet_links
