"""Text as a search engine sees it: Lucene's tokenizer, lower-casing, stop words and stemming.

The engine's words are not the model's. `non-slip` is one word to us, and two to Lucene.
"""

from functools import cache, cached_property
from typing import Literal, get_args

import regex
import Stemmer

from lexcontrast.errors import InputError

EngineTokenizer = Literal["standard", "whitespace"]
Term = tuple[str, ...]
"""One side of a rule: a word, or the words of a phrase, as the engine splits them."""

# Lucene's EnglishAnalyzer.ENGLISH_STOP_WORDS_SET.
_ENGLISH_STOP_WORDS = (
    "a an and are as at be but by for if in into is it no not of on or such that the their then "
    "there these they this to was will with"
)
_LONGEST_WORD = 255
_MEANINGFUL_SYMBOL = regex.compile(r"\w[+#]++(?!\w)|^\.\p{L}|^\p{L}{1,2}-$")


def _standard_word() -> regex.Pattern[str]:
    """The words of Unicode's annex 29, which Lucene's StandardTokenizer follows."""
    marks = r"[\p{WB=Extend}\p{WB=Format}\p{WB=ZWJ}]*+"
    letter, digit = r"[\p{WB=ALetter}\p{WB=Hebrew_Letter}]", r"\p{WB=Numeric}"
    middle = r"\p{WB=MidNumLet}\p{WB=Single_Quote}"
    hebrew = r"\p{WB=Hebrew_Letter}"
    # Hebrew marks an abbreviation with a quote.
    inner = rf"[{middle}\p{{WB=MidLetter}}](?={letter})|(?<={hebrew})(?:'|\x22(?={hebrew}))"
    letters = rf"(?:{letter}++{marks}(?:{inner})?)"
    digits = rf"(?:{digit}++{marks}(?:[{middle}\p{{WB=MidNum}}](?={digit}))?)"
    joiner = rf"(?:\p{{WB=ExtendNumLet}}{marks})"
    run = rf"(?:(?:{letters}|{digits})++|(?:\p{{WB=Katakana}}{marks})++)"
    return regex.compile(
        rf"(?<!\p{{WB=ExtendNumLet}}){joiner}*+{run}(?:{joiner}++{run})*+{joiner}*+"
        rf"|(?:\p{{Line_Break=SA}}{marks})++|[\p{{Han}}\p{{Hiragana}}]{marks}"
        # Emoji are words too, and they include the signs for copyright and trade marks.
        rf"|\p{{Extended_Pictographic}}{marks}"
    )


_STANDARD_WORD = _standard_word()
# Java lower-cases each character alone.
_SIMPLE_CASES = str.maketrans("\u0130\u03a3", "i\u03c3")


class Analyzer:
    """A text field in `language`. With no language, or no stemmer for it, words stay whole."""

    def __init__(self, language: str | None, tokenizer: EngineTokenizer = "standard") -> None:
        if tokenizer not in get_args(EngineTokenizer):
            raise InputError(f"tokenizer must be 'standard' or 'whitespace', not {tokenizer!r}.")
        self.language, self.tokenizer = language, tokenizer
        try:
            self._stemmer = Stemmer.Stemmer("porter" if language == "en" else language or "")
        except KeyError:
            self._stemmer = None
        self.stem = cache(self._stem)

    def split(self, text: str) -> Term:
        """The lower-cased words, which is what a rule is matched against."""
        if text.isascii():
            text = text.lower()
            if text.isalnum() and len(text) <= _LONGEST_WORD:
                return (text,)
        else:
            text = text.translate(_SIMPLE_CASES).lower()
        words = _STANDARD_WORD.findall(text) if self.tokenizer == "standard" else text.split()
        if len(text) <= _LONGEST_WORD:
            return tuple(words)
        step = _LONGEST_WORD
        return tuple(word[at : at + step] for word in words for at in range(0, len(word), step))

    def loses_symbols(self, term: str) -> bool:
        """Whether the engine would take the term for another, as it takes `c++` for `c`."""
        is_cut = self.tokenizer == "standard" and not term.isalnum()
        return is_cut and bool(_MEANINGFUL_SYMBOL.search(term))

    def stems(self, term: Term) -> Term:
        """What the index holds of these words."""
        return tuple(filter(None, map(self.stem, term)))

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return frozenset(_ENGLISH_STOP_WORDS.split() if self.language == "en" else ())

    def _stem(self, word: str) -> str:
        """Empty for a stop word."""
        if self.language == "en" and word.endswith(("'s", "\u2019s")):
            word = word[:-2]
        if word in self.stop_words:
            return ""
        return self._stemmer.stemWord(word) if self._stemmer and len(word) > 2 else word
