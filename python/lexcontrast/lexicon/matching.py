"""Matching a lexicon's words to a vocabulary's."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon import english, forms
from lexcontrast.lexicon.lexicon import Lexicon
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.lexicon.spellings import entry, is_acronym, is_shouted
from lexcontrast.lexicon.vocabulary import Vocabulary
from lexcontrast.progress import logger
from lexcontrast.report import LexiconCoverage
from lexcontrast.words.languages import ENGLISH
from lexcontrast.words.tokenizer import Tokenizer, TokenizerName


def own_terms(lexicon: Lexicon | None) -> list[str]:
    """The terms of the user's own pairs, as typed. A corpus keeps these however rare they are."""
    if lexicon is None:
        return []
    terms = lexicon.links.own().words
    return [term.lower() for term in terms] if is_shouted(terms) else terms


def match(
    lexicon: Lexicon,
    words: list[str],
    tokenizer: Tokenizer | TokenizerName | None,
    *,
    counts: NDArray[np.int64] | None = None,
    language: str | None = None,
) -> tuple[Links, LexiconCoverage]:
    """The lexicon's links between rows of the vocabulary, and how many of them that is.

    Each spelling of a word, such as `North` and `north`, gets links of its own, and the forms of
    listed words get links to their lemmas. `language` is the vocabulary's, where that is known.
    """
    if not isinstance(tokenizer, Tokenizer):
        tokenizer = Tokenizer(tokenizer or "whitespace")
    links = lexicon.links
    language = english.language_of(language or links.language or tokenizer.language, words, counts)
    vocabulary = Vocabulary(words, counts, language)

    own = links.own()
    terms = own_terms(lexicon)
    own_rows = _rows_of_terms(terms, vocabulary, tokenizer)
    own_links = vocabulary.between(own, own_rows)
    # A wordnet's `us` says nothing of the user's `US`.
    vocabulary.set_aside(_acronym_rows(terms, own_rows, words))

    inflections = None
    if language not in (None, ENGLISH):
        listed = {*lexicon.entries, *(vocabulary.entries[row] for row in own_links.ends.flat)}
        inflections = forms.by_lemmatizer(vocabulary, listed, of_all=links.language is not None)
    matched = vocabulary.in_every_spelling(
        links.select(~links.is_own) if len(own) else links, lexicon.entries
    )
    matched = matched.followed_by(own_links) if len(own) else matched
    if language == ENGLISH:
        inflections = forms.of_english(matched, vocabulary)
    if inflections:
        matched = vocabulary.in_every_spelling(inflections, inflections.words).followed_by(matched)
    # Sorting is slow, and a wordnet in lower case has one link for each two entries.
    if len(own) or inflections or lexicon.entries != links.words:
        matched = matched.distinct()
    matched = replace(matched, language=links.language, licences=links.licences)

    missing = [term for term, rows in zip(own.words, own_rows, strict=True) if not rows]
    return matched, LexiconCoverage(
        pairs=len(lexicon),
        pairs_used=vocabulary.count_pairs(matched.select(matched.kinds <= Kind.ANTONYM)),
        words_covered=int(np.count_nonzero(np.bincount(matched.ends.ravel()))),
        missing_words=sorted(set(map(entry, missing))),
        licences=links.licences,
    )


def _rows_of_terms(
    terms: Sequence[str], vocabulary: Vocabulary, tokenizer: Tokenizer
) -> list[list[int]]:
    """A term reaches each of its spellings that no other term has. An acronym keeps to its own."""
    words, tokens = vocabulary.words, [tokenizer.token(term) for term in terms]
    typed = {*terms, *tokens}
    found = []
    for term, token in zip(terms, tokens, strict=True):
        rows = vocabulary.spellings(term) or vocabulary.spellings(token)
        exact = [row for row in rows if words[row] in (term, token)]
        free = [row for row in rows if words[row] not in typed]
        # Where the tokenizer has kept its capitals, `us` is known to be another word.
        is_apart = is_acronym(token) and tokenizer.name == "unicode"
        found.append(exact if is_apart or (exact and is_acronym(term)) else (exact + free) or rows)
    return found


def _acronym_rows(terms: list[str], rows_of_terms: list[list[int]], words: list[str]) -> list[int]:
    found = zip(terms, rows_of_terms, strict=True)
    return [row for term, rows in found for row in rows if words[row] == term and is_acronym(term)]


def log_missing_words(coverage: LexiconCoverage) -> None:
    if missing := coverage.missing_words:
        logger.warning("%d of your words have no vector, such as %r", len(missing), missing[0])
