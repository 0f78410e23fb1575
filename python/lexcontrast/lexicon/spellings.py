"""One word has many spellings: `North`, `north`, `New York`, `new_york`. Its entry is the one
that they share, and is how a lexicon looks words up."""

from collections.abc import Sequence
from itertools import compress
from operator import not_

from lexcontrast.words.tokenizer import PHRASE_JOINER, fold

# Longer words in capitals are mostly emphasis, or a spreadsheet's style.
_LONGEST_ACRONYM = 4


def as_typed(term: str) -> str:
    """The term with single spaces. Its case and symbols stay, for a tokenizer to judge."""
    return " ".join(term.replace("\0", " ").split())


def entry(term: str, language: str | None = None) -> str:
    return PHRASE_JOINER.join(fold(as_typed(term), language).split())


def entries(words: Sequence[str], language: str | None = None) -> list[str]:
    """The entry of each word of a lexicon or a vocabulary."""
    is_plain = list(map(str.isascii, words))
    if all(is_plain):
        return _entries_at_once(words, language)
    # ASCII folds far faster, but not with a single other letter in it.
    others = _entries_at_once(list(compress(words, map(not_, is_plain))), language)
    kinds = iter(others), iter(_entries_at_once(list(compress(words, is_plain)), language))
    return list(map(next, map(kinds.__getitem__, is_plain)))


def _entries_at_once(words: Sequence[str], language: str | None) -> list[str]:
    together = "\0".join(words)
    folded = fold(together, language).replace(" ", PHRASE_JOINER)
    if folded == together:
        return list(words)
    found = folded.split("\0")
    return found if len(found) == len(words) else [entry(word, language) for word in words]


def is_acronym(term: str) -> bool:
    """Whether capitals may be all that tells the term from another word, as `US` from `us`."""
    return term.isupper() and 1 < sum(map(str.isalpha, term)) <= _LONGEST_ACRONYM


def is_shouted(terms: Sequence[str]) -> bool:
    """Whether the terms are ordinary words written in capitals throughout."""
    lettered = [term for term in terms if term.lower() != term.upper()]
    return all(map(str.isupper, lettered)) and any(
        len(term) > _LONGEST_ACRONYM and term.isalpha() for term in lettered
    )
