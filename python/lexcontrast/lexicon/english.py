"""What the package knows of English words: their forms, and whether a vocabulary is English."""

import re
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon import shipped
from lexcontrast.words.languages import ENGLISH

# WordNet has only nouns, verbs, adjectives and adverbs.
_FUNCTION_WORDS = (
    "the and for with from that this these those which who whom whose what when where how why "
    "she her his him its our you your they them their would could should than into because"
)
# Those of the languages that share the most spellings with English.
_FOREIGN_FUNCTION_WORDS = (
    "und der das den ist nicht ein eine mit für het een niet och att og ikke "
    "les des une est dans pour avec que qui los las del una por para che della non não uma"
)
_WORDS_SAMPLED = 5000
_TYPICAL_SPELLING = re.compile(r"(?:ing|ed|ly|ness|less|ful)$|wh|th|sh|gh|oo|ee|ea|ow|ay|ck")
_TYPICAL_WORDS_ENOUGH = 20_000

_ENDINGS = {"n": ["s"], "v": ["s", "ed", "ing"], "a": ["er", "est"], "r": []}
_SURE_NEGATION = re.compile(r"(?:un|non)-?(.{3,})")
_ADJECTIVE_NEGATION = re.compile(r"(?:dis|in|im(?=[bmp])|il(?=l)|ir(?=r))(.{4,})(?<!ing)")
_ANTI = re.compile(r"anti-?(.{3,})")
_LACKING = re.compile(r"(.{3,}?)(-?less|-?free)")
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


def negated_stems(word: str, *, is_coined: bool = False) -> list[str]:
    """The words that this one negates by an affix, if they exist: `useful` for `useless`.

    A word that `is_coined` is in no vocabulary, so its affix is less likely to be an accident.
    """
    stems = []
    if (found := _SURE_NEGATION.fullmatch(word)) and (is_coined or len(found[1]) > 3):
        stems.append(found[1])
    # Before nouns and verbs these prefixes mostly mean something else: `immigration`, `discover`.
    found = _ADJECTIVE_NEGATION.fullmatch(word)
    if found and (found[1].endswith(("able", "ible")) or found[1] in _adjective_set()):
        stems.append(found[1])
    # `antivirus` is about viruses, and is the opposite only of a word in `pro`.
    if found := _ANTI.fullmatch(word):
        stems += [f"pro-{found[1]}", f"pro{found[1]}"]
    if found := _LACKING.fullmatch(word):
        stem, suffix = found.groups()
        if is_coined:
            stems += [stem, *[f"{stem[:-1]}y"] * stem.endswith("i"), f"{stem}ful"]
        elif suffix != "free":
            stems += [f"{stem}y", stem] if suffix == "-free" else [f"{stem}ful"]
    return stems


@cache
def _adjective_set() -> frozenset[str]:
    return frozenset(shipped.adjective_list("all"))


def language_of(
    known: str | None, words: Sequence[str], counts: NDArray[np.int64] | None
) -> str | None:
    """English is the only language that is ever guessed."""
    return known or (ENGLISH if looks_english(words, counts) else None)


def looks_english(words: Sequence[str], counts: NDArray[np.int64] | None) -> bool:
    """Whether the words are of English text, in whatever order they come.

    Either most of them are English, or many are in spellings that other languages hardly have. So
    brands and part numbers do not count against a catalogue, nor `table` and `grand` for French.
    """
    weights = np.ones(len(words)) if counts is None else counts
    if counts is not None and len(words) > _WORDS_SAMPLED:
        rows = np.argpartition(-counts, _WORDS_SAMPLED)[:_WORDS_SAMPLED]
        words, weights = [words[row] for row in rows.tolist()], counts[rows]
    lowered = list(map(str.lower, words))
    listed = set(lowered).intersection(shipped.wordnet_links("graded").words)
    listed.update(_FUNCTION_WORDS.split())
    foreign_words = set(_FOREIGN_FUNCTION_WORDS.split())
    lettered = known = typical = foreign = 0.0
    for word, weight in zip(lowered, weights.tolist(), strict=True):
        # Shorter words are English abbreviations in any language, and numbers are in none.
        if len(word) > 2 and word.isalpha():
            lettered += weight
            if word in foreign_words:
                foreign += weight
            elif word in listed:
                known += weight
                typical += weight * bool(_TYPICAL_SPELLING.search(word))
    if foreign > lettered / 10:
        return False
    if counts is None:
        # A long list is mostly rare strings, but no other language's has so many English words.
        is_typical = typical > min(lettered / 25, _TYPICAL_WORDS_ENOUGH)
        return known > min(len(words) / 20, _WORDS_SAMPLED) and (known > lettered / 2 or is_typical)
    is_typical = known > lettered / 4 and typical > lettered / 20
    return bool(known > weights.sum() / 20) and (known > lettered / 2 or is_typical)
