"""An annotated document: its words, and the chains of mentions that refer to one entity."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

# Positions count from 0 across the document, and the end is exclusive.
Span = tuple[int, int]

_TREEBANK_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
}


class Mention(NamedTuple):
    """The words of one mention. It has several spans if other words interrupt it."""

    spans: tuple[Span, ...]
    # A dropped pronoun has no words, so its CoNLL-U id tells it from others in the same gap.
    empty_node: str = ""


@dataclass(frozen=True)
class Document:
    """Sentences of words, and the chains of two or more mentions, each in text order."""

    name: str
    sentences: list[list[str]]
    chains: list[list[Mention]]

    @classmethod
    def of(
        cls, name: str, sentences: Iterable[list[str]], entities: Iterable[Iterable[Mention]]
    ) -> Document:
        """Put raw annotation in standard form: singletons and repeats go, brackets come back."""
        chains = (sorted(set(mentions), key=_text_order) for mentions in entities)
        return cls(
            name,
            [[_TREEBANK_ESCAPES.get(word, word) for word in words] for words in sentences if words],
            sorted((c for c in chains if len(c) > 1), key=lambda c: [*map(_text_order, c)]),
        )

    @cached_property
    def words(self) -> list[str]:
        return [word for sentence in self.sentences for word in sentence]

    def markables(self) -> list[list[str]]:
        """Each chain as the text of its mentions. A mention with no words is `_`."""
        return [[self._text(mention) for mention in chain] for chain in self.chains]

    def _text(self, mention: Mention) -> str:
        text = " ".join(word for start, end in mention.spans for word in self.words[start:end])
        return text.strip() or "_"


def _text_order(mention: Mention) -> tuple[int, bool, int, Mention]:
    """By first word; a dropped pronoun precedes that word, and a phrase precedes its parts."""
    return mention.spans[0][0], not mention.empty_node, -mention.spans[-1][1], mention
