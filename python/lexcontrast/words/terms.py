"""The user's terms that the plain rules would turn into other words: `.NET`, `A-`, `US`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any

# Around a word, these belong to the sentence. A point before one does not: `.net`.
_QUOTES_AND_BRACKETS = "\"'()[]{}«»“”„\u201a\u2039\u203a「」『』《》【】"
_BEFORE_A_WORD = _QUOTES_AND_BRACKETS + "¿¡,;"
_AFTER_A_WORD = _QUOTES_AND_BRACKETS + ".,;:!?。、،؛؟।®©"
_INITIALS = re.compile(r"(?:[^\W\d_]\.){2,}")
_IN_NO_TERM = re.compile(r'[][(){}",;\0\1]')

# In capitals each is an acronym, and in lower case so common a word that it would drown that.
# Other acronyms are better merged with their lower case, since people type `tv` for `TV`.
_COMMON_WORDS = frozenset(
    """
    am an as at be by do go he hi if in is it me my no of oh on or so to up us we
    act add aid all and any are but can did for get got had has her him his how its let man may
    new not now off one our out own per put sad sat saw say see set she the too two use was way
    who why yes yet you aids also care fast from have more most past rest some than that them
    they this time were what when will with
    """.split()  # noqa: SIM905
)
# In a list that was typed all in capitals, `ON` and `NEW` are just words. These are not.
_ALWAYS_ACRONYMS = frozenset({"us", "it", "who", "aids"})


def bare(word: str) -> str:
    """Without the sentence's punctuation: `(c++),` gives `c++`. Punctuation alone gives nothing."""
    start = word.lstrip(_BEFORE_A_WORD)
    core = start.rstrip(_AFTER_A_WORD)
    if all(unicodedata.category(character)[0] in "PC" for character in core):
        return ""
    return f"{core}." if start.startswith(f"{core}.") and _INITIALS.fullmatch(f"{core}.") else core


def can_be_term(word: str) -> bool:
    return not _IN_NO_TERM.search(word)


def acronyms_among(words: Collection[str]) -> set[str]:
    """Those that must keep their capitals."""
    is_all_capitals = all(word == word.upper() for word in words)
    doubles = _ALWAYS_ACRONYMS if is_all_capitals else _COMMON_WORDS
    return {word for word in words if word.isupper() and word.lower() in doubles}


def is_in_word(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character)[0] == "M"


class TermFinder:
    """Splits text as `plain_word` does, but for the terms, which stay whole."""

    def __init__(self, terms: Collection[str], plain_word: Any, fold: Callable[[str], str]) -> None:
        self._plain_word, self._fold = plain_word, fold
        self._acronyms = {term for term in terms if term.isupper() and term.isascii()}
        # Sorted, so that the longer of `AID` and `AIDS` is tried first.
        either = "|".join(map(re.escape, sorted(self._acronyms, reverse=True)))
        self._acronym = re.compile(f"(?<![A-Za-z])({either})(?![A-Za-z\u0300-\u036f])")
        self._terms = {term for term in terms if not all(map(is_in_word, term))}
        self._symbols = {each for term in self._terms for each in term if not is_in_word(each)}
        lengths = defaultdict(set)
        for term in self._terms:
            lengths[term[0]].add(len(term))
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    @property
    def inner_characters(self) -> set[str]:
        """Those that may be inside a term, and so cannot be trusted to end a word."""
        return self._symbols

    @property
    def exact_characters(self) -> set[str]:
        """Those that cannot be trimmed from a word's end, or lower-cased, without a look."""
        ends = {end for term in self._terms for end in (term[0], term[-1])}
        return (ends & self._symbols).union(*self._acronyms)

    def words(self, text: str) -> list[str]:
        parts = self._acronym.split(text) if self._acronyms else [text]
        parts[::2] = map(self._fold, parts[::2])
        words: list[str] = []
        for chunk in "".join(parts).split():
            has_symbol = not self._symbols.isdisjoint(chunk)
            words += self._scanned(chunk) if has_symbol else self._plain_word.findall(chunk)
        if len(parts) == 1:
            return words
        return [word if word in self._acronyms else self._fold(word) for word in words]

    def _scanned(self, chunk: str) -> list[str]:
        words = []
        start = 0
        while start < len(chunk):
            plain = self._plain_word.match(chunk, start)
            end = max(plain.end() if plain else start, self._term_end(chunk, start))
            if end > start:
                words.append(chunk[start:end])
            start = max(end, start + 1)
        return words

    def _term_end(self, chunk: str, start: int) -> int:
        """Where the longest term at `start` ends. `.net` is no part of `asp.net` or `.network`."""

        def is_edge(at: int) -> bool:
            return not (0 <= at < len(chunk) and is_in_word(chunk[at]))

        for length in self._lengths.get(chunk[start].lower(), ()):
            term = chunk[start : start + length].lower()
            # A lone sign, such as that of a currency, is a word wherever it stands.
            if term in self._terms and (
                length == 1 or (is_edge(start - 1) and is_edge(start + length))
            ):
                return start + len(term)
        return start
