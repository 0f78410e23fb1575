"""A document's parse as plain lists, which Python reads many times faster than spaCy's tokens."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from spacy.tokens import Doc

PROPER_TAGS = {"NNP", "NNPS"}
NOUN_TAGS = PROPER_TAGS | {"NN", "NNS"}
MODIFYING = {"compound", "nmod", "amod", "nummod", "quantmod"}
# The entity tagger marks these too, though they are not names.
TIMES = {"DATE", "TIME"}
AMOUNTS = {"PERCENT", "MONEY", "QUANTITY", "CARDINAL", "ORDINAL"}
_NOT_NAMES = TIMES | AMOUNTS | {""}

_LABELS = ["ORTH", "TAG", "DEP", "ENT_TYPE"]
_NUMBERS = ["HEAD", "IDX", "LENGTH", "ENT_IOB", "SENT_START"]
_INSIDE_NAME = 1


class Tokens:
    """One list for each property, indexed by the token's position in the document."""

    def __init__(self, parses: Iterable[tuple[int, Doc]]) -> None:
        pieces = list(parses)
        empty = np.zeros((0, len(_LABELS + _NUMBERS)), np.uint64)
        table = np.concatenate([empty, *(doc.to_array([*_LABELS, *_NUMBERS]) for _, doc in pieces)])
        hashes, inverse = np.unique(table[:, : len(_LABELS)].T.ravel(), return_inverse=True)
        labels = np.array([pieces[0][1].vocab.strings[key] for key in hashes.tolist()], object)
        self.texts: list[str]
        self.tags: list[str]
        self.relations: list[str]
        self.name_types: list[str]
        self.texts, self.tags, self.relations, self.name_types = (
            labels[inverse].reshape(len(_LABELS), -1).tolist()
        )
        self.words = [text.lower() for text in self.texts]

        to_head, start, length, iob, opens = table[:, len(_LABELS) :].astype(np.int64).T
        offsets = np.array([offset for offset, _ in pieces], np.int64)
        start = start + offsets.repeat([len(doc) for _, doc in pieces])
        self.heads: list[int] = (np.arange(len(table)) + to_head).tolist()
        self.starts: list[int] = start.tolist()
        self.ends: list[int] = (start + length).tolist()
        self.continues_name: list[bool] = [*(iob == _INSIDE_NAME).tolist(), False]
        self.sentences: list[int] = np.cumsum(opens == 1).tolist()
        self._link_tree()

    def _link_tree(self) -> None:
        count = len(self.heads)
        self.children: list[list[int]] = [[] for _ in range(count)]
        # The first and the last token under each one.
        self.first = first = list(range(count))
        self.last = last = list(range(count))
        for token, head in enumerate(self.heads):
            if head != token:
                self.children[head].append(token)
            if head > token and first[token] < first[head]:
                first[head] = first[token]
        for token in reversed(range(count)):
            head = self.heads[token]
            if head < token and last[token] > last[head]:
                last[head] = last[token]

    def child(self, token: int, *relations: str) -> int | None:
        """The token's first dependent that has one of these relations to it."""
        for child in self.children[token]:
            if self.relations[child] in relations:
                return child
        return None

    def in_name(self, token: int) -> bool:
        return self.name_types[token] not in _NOT_NAMES

    def locates(self, apposition: int) -> bool:
        """Whether an apposition says where its head is, as in "Austin, Texas"."""
        return (
            self.name_types[apposition] == "GPE" and self.name_types[self.heads[apposition]] != ""
        )

    def name_around(self, token: int) -> tuple[int, int]:
        """The start and the exclusive end of the named entity that holds this token."""
        start, end = token, token + 1
        while self.continues_name[start]:
            start -= 1
        while self.continues_name[end]:
            end += 1
        return start, end
