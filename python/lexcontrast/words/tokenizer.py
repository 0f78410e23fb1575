"""What a word is. Corpora, lexicons and queries all go through these rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args

from lexcontrast.words.folding import fold, fold_by_nfkc

__all__ = ["PHRASE_JOINER", "Tokenizer", "TokenizerName", "as_token", "fold", "tokenize"]

TokenizerName = Literal["unicode", "whitespace"]

# Joins the words of a phrase, as word2vec's and gensim's phrase tools do.
PHRASE_JOINER = "_"
REVISION = 2


@cache
def _word_finder() -> Callable[[str], list[str]]:
    # The standard `re` leaves combining marks out of \w, which would cut Hindi words apart.
    import regex

    run = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+"
    return regex.compile(rf"{run}(?:(?:['_-]|(?<=\d)[.,](?=\d)){run})*+").findall


@dataclass(frozen=True)
class Tokenizer:
    """How one corpus was split. Its model keeps this, so that queries are split the same way."""

    name: TokenizerName = "unicode"
    language: str | None = None
    terms: frozenset[str] = frozenset()
    """The user's words that the plain rules would cut or merge, such as `.net` and `US`."""
    revision: int = REVISION
    """Of the rules. A model's words are found only by the rules that made them."""
    phrases: frozenset[str] = frozenset()
    """Tokens such as `new_york`, which replace their words wherever those stand together."""

    def fold(self, text: str) -> str:
        """Lower-case `text` and give each character its one standard form."""
        return fold_by_nfkc(text) if self.revision == 1 else fold(text, self.language)

    def words(self, text: str) -> list[str]:
        """Lower-cased Unicode words, or the pieces between white space. No phrase is joined."""
        if self.name == "whitespace":
            return text.split()
        if text.isascii() and text.isalnum():
            return [self.fold(text)]
        return _word_finder()(self.fold(text))

    def split(self, text: str) -> list[str]:
        """The tokens that `text` would have had in the corpus."""
        return self.words(text)

    def token(self, term: str) -> str:
        """The one token that stands for a word or a phrase: ` Low cost` gives `low_cost`."""
        return PHRASE_JOINER.join(self.words(term))

    def to_dict(self) -> dict[str, Any]:
        """As plain JSON values."""
        return {
            "name": self.name,
            "language": self.language,
            "terms": sorted(self.terms),
            "revision": self.revision,
            "phrases": sorted(self.phrases),
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> "Tokenizer":
        """The reverse of `to_dict`. Anything else is a ValueError."""
        match saved:
            case {
                "name": str(name),
                "language": str() | None as language,
                "terms": list(terms),
                "revision": int(revision),
                "phrases": list(phrases),
            } if (
                name in get_args(TokenizerName)
                and 1 <= revision <= REVISION
                and all(isinstance(word, str) and word for word in terms + phrases)
            ):
                return cls(saved["name"], language, frozenset(terms), revision, frozenset(phrases))
        raise ValueError(f"it names an unknown tokenizer, {saved!r:.80}")


_PLAIN = {name: Tokenizer(name) for name in get_args(TokenizerName)}


def tokenize(text: str, tokenizer: TokenizerName = "unicode") -> list[str]:
    """Split text by the plain rules, for callers that have no model."""
    return _PLAIN[tokenizer].words(text)


def as_token(term: str, tokenizer: TokenizerName = "unicode") -> str:
    """`Tokenizer.token` by the plain rules, for callers that have no model."""
    return _PLAIN[tokenizer].token(term)
