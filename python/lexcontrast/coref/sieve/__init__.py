"""A deterministic multi-pass sieve for English, after Lee and others (2011).

Each pass proposes links between phrases, and the surest passes go first, so that the later ones
can use all that is known of an entity. Mentions follow OntoNotes: an apposition or a predicate
describes a mention and is not one itself.
"""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from lexcontrast.coref.document import Span
from lexcontrast.coref.sieve import names, nouns, pronouns, speakers
from lexcontrast.coref.sieve.detection import find_phrases
from lexcontrast.coref.sieve.phrases import merge
from lexcontrast.coref.sieve.tokens import Tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc

_PASSES = (
    speakers.same_speaker,
    names.same_name,
    nouns.same_words,
    names.acronyms,
    names.short_names,
    nouns.same_head,
    nouns.descriptions,
    pronouns.third_person,
)


def resolve_parsed(parses: Iterable[tuple[int, Doc]]) -> list[list[Span]]:
    """The chains of one document, given its parsed pieces and the character where each starts."""
    pieces = list(parses)
    with _collector_paused():
        return _chains(Tokens(pieces))


def _chains(tokens: Tokens) -> list[list[Span]]:
    phrases = find_phrases(tokens)
    for links in _PASSES:
        for phrase, antecedent in links(phrases, tokens):
            merge(phrase, antecedent)
    chains = []
    for entity in dict.fromkeys(phrase.entity for phrase in phrases):
        if len(entity.phrases) > 1:
            chains.append(
                [(tokens.starts[p.start], tokens.ends[p.end - 1]) for p in entity.phrases]
            )
        # An entity and its phrases hold each other. Parted, they are freed on return.
        entity.phrases.clear()
    return chains


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The sieve makes no garbage until it ends, yet its many objects would set off Python's cycle
    collector, whose passes over the whole heap then take longer than the sieve itself."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
