"""What a word is. Corpora, lexicons and queries all go through these rules."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal, get_args

from lexcontrast.words.folding import fold, fold_by_nfkc
from lexcontrast.words.phrases import PHRASE_JOINER, Phrase, PhraseMatcher
from lexcontrast.words.segmenting import has_unspaced_script, segment
from lexcontrast.words.terms import TermFinder, acronyms_among, bare, can_be_term, is_in_word

__all__ = ["PHRASE_JOINER", "Tokenizer", "TokenizerName", "as_token", "fold", "tokenize"]

TokenizerName = Literal["unicode", "whitespace"]

REVISION = 2


@cache
def _plain_word(revision: int) -> Any:
    # The standard `re` leaves combining marks out of \w, which would cut Hindi words apart.
    import regex

    run = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+"
    word = rf"{run}(?:(?:['_-]|(?<=\d)[.,](?=\d)){run})*+"
    if revision == 1:
        return regex.compile(word)
    # `c#`, `a+` and `notepad++` are not `c`, `a` and `notepad`. In `a+b` the sign is no one's.
    return regex.compile(
        rf"[a-zA-Z][+#](?![\p{{L}}\p{{N}}+#])|{word}(?:\+\+(?<=\p{{L}}..)(?![\p{{L}}+]))?"
    )


@dataclass(frozen=True)
class Tokenizer:
    """How one corpus was split. Its model keeps this, so that queries are split the same way."""

    name: TokenizerName = "unicode"
    language: str | None = None
    terms: frozenset[str] = frozenset()
    """The user's words that the plain rules would cut or merge, such as `.net` and `US`."""
    revision: int = REVISION
    """Of the rules. A model's words are found only by the rules that made them."""
    phrases: frozenset[Phrase] = frozenset()
    """Words that are one token wherever they stand together."""
    segments: bool = False
    """Whether Chinese, Japanese and Thai are split into words."""

    def fold(self, text: str) -> str:
        """Lower-case `text` and give each character its one standard form."""
        return fold_by_nfkc(text) if self.revision == 1 else fold(text, self.language)

    def split(self, text: str) -> list[str]:
        """The tokens that `text` would have had in the corpus."""
        return self.join_phrases(self.words(text))

    def join_phrases(self, words: Sequence[str]) -> list[str]:
        return self._matcher.join(words) if self.phrases else list(words)

    def words(self, text: str) -> list[str]:
        """Lower-cased Unicode words, or the pieces between white space. No phrase is joined."""
        if self.name == "whitespace":
            return text.split()
        words = self._spaced_words(text)
        if self.segments and not text.isascii():
            return [word for each in words for word in self.segmented(each)]
        return words

    def segmented(self, word: str) -> list[str]:
        """The words in what was taken for one, before Chinese, Japanese and Thai were split."""
        return segment(word, self.terms, _plain_word(self.revision).findall)

    def token(self, term: str) -> str:
        """The one token that stands for a word or a phrase: ` Low cost,` gives `low_cost`.

        Punctuation goes, but a sign stays: `Na+` is not `na`, even if the corpus read it so.
        """
        token = PHRASE_JOINER.join(self.parts(term))
        if self.segments and self.phrases and has_unspaced_script(token):
            joined = self.split(term)
            return joined[0] if len(joined) == 1 else token
        return token

    def parts(self, term: str) -> list[str]:
        """The words that `token` joins."""
        if self.name == "whitespace":
            return term.split()
        parts = []
        for chunk in term.split():
            words = self._spaced_words(chunk)
            if not chunk.isalnum() and (core := bare(self.fold(chunk).strip())):
                signs = [end for end in (core[0], core[-1]) if not is_in_word(end)]
                kept = words[0][0] + words[-1][-1] if words else ""
                if " " not in core and any(sign not in kept for sign in signs):
                    words = [core]
            parts += words
        return parts

    def with_terms(self, terms: Collection[str]) -> Tokenizer:
        """One that keeps each of these, typed as the user did, from becoming another word."""
        if self.name == "whitespace" or self.revision == 1:
            return self
        typed = {word for term in terms for word in term.split()}
        special = acronyms_among({word if word.isalnum() else bare(word) for word in typed})
        for word in typed:
            if word.isascii() and word.isalnum():
                continue
            for core in filter(None, map(bare, self.fold(word).split())):
                is_cut = _plain_word(self.revision).findall(core) != [core]
                if (is_cut and can_be_term(core)) or (len(core) > 1 and has_unspaced_script(core)):
                    special.add(core)
        return replace(self, terms=self.terms | special)

    @property
    def inner_characters(self) -> set[str]:
        """Signs that are inside some words, though they split most text."""
        return self._finder.inner_characters if self.terms else set()

    @property
    def exact_characters(self) -> set[str]:
        """Characters that only `words` may drop or lower-case, since some words keep them."""
        signs = set() if self.revision == 1 or self.name == "whitespace" else {"+", "#"}
        return signs | self._finder.exact_characters if self.terms else signs

    def _spaced_words(self, text: str) -> list[str]:
        if text.isascii() and text.isalnum():
            return [text if text in self.terms else self.fold(text)]
        if self.terms:
            return self._finder.words(text)
        return _plain_word(self.revision).findall(self.fold(text))

    @cached_property
    def _finder(self) -> TermFinder:
        return TermFinder(self.terms, _plain_word(self.revision), self.fold)

    @cached_property
    def _matcher(self) -> PhraseMatcher:
        return PhraseMatcher(self.phrases)

    def __reduce__(self) -> tuple[Any, ...]:
        # Without what is cached, which is partly native.
        return Tokenizer, astuple(self)

    def to_dict(self) -> dict[str, Any]:
        """As plain JSON values."""
        return {
            "name": self.name,
            "language": self.language,
            "terms": sorted(self.terms),
            "revision": self.revision,
            "phrases": list(map(list, sorted(self.phrases))),
            "segments": self.segments,
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Tokenizer:
        """The reverse of `to_dict`. Anything else is a ValueError."""
        match saved:
            case {
                "name": name,
                "language": str() | None as language,
                "terms": list(terms),
                "revision": int(revision),
                "phrases": list(phrases),
                "segments": bool(segments),
            } if (
                name in get_args(TokenizerName)
                and 1 <= revision <= REVISION
                and all(map(_are_words, [terms, *phrases]))
            ):
                joined = frozenset(map(tuple, phrases))
                return cls(name, language, frozenset(terms), revision, joined, segments)
        raise ValueError(f"it names an unknown tokenizer, {saved!r:.80}")


def _are_words(words: object) -> bool:
    return isinstance(words, list) and all(isinstance(word, str) and word for word in words)


_PLAIN = {name: Tokenizer(name) for name in get_args(TokenizerName)}


def tokenize(text: str, tokenizer: TokenizerName = "unicode") -> list[str]:
    """Split text by the plain rules, for callers that have no model."""
    return _PLAIN[tokenizer].words(text)


def as_token(term: str, tokenizer: TokenizerName = "unicode") -> str:
    """`Tokenizer.token` by the plain rules, for callers that have no model."""
    return _PLAIN[tokenizer].token(term)
