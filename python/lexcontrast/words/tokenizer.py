"""What a word is. Corpora, lexicons and queries all go through these rules."""

import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Literal

TokenizerName = Literal["unicode", "whitespace"]

# Joins the words of a phrase, as word2vec's and gensim's phrase tools do.
PHRASE_JOINER = "_"

# Typographic apostrophes and hyphens become plain; invisible layout marks are dropped.
_PLAIN_FORMS = str.maketrans(
    "\u2019\u2018\u02bc\u2010\u2011", "'''--", "\u00ad\u2060\ufeff\u200e\u200f"
)


@cache
def _word_finder() -> Callable[[str], list[str]]:
    # The standard `re` leaves combining marks out of \w, which would cut Hindi words apart.
    import regex

    run = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+"
    return regex.compile(rf"{run}(?:(?:['_-]|(?<=\d)[.,](?=\d)){run})*+").findall


def fold(text: str) -> str:
    """Lower-case `text` and give each character its one standard form."""
    if text.isascii():
        return text.lower()
    # NFKC would glue the letters of a trade mark sign to the word before it.
    plain = text.translate(_PLAIN_FORMS).replace("\u2122", " ")
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", plain).lower())


def tokenize(text: str, tokenizer: TokenizerName = "unicode") -> list[str]:
    """Split text into tokens: lower-cased Unicode words, or the pieces between white space."""
    if tokenizer == "whitespace":
        return text.split()
    if text.isascii() and text.isalnum():
        return [text.lower()]
    return _word_finder()(fold(text))


def as_token(term: str, tokenizer: TokenizerName = "unicode") -> str:
    """The one token that stands for a word or a phrase: ` Low cost` gives `low_cost`."""
    return PHRASE_JOINER.join(tokenize(term, tokenizer))
