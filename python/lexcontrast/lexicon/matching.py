"""Matching a lexicon's words to a vocabulary's."""

import numpy as np

from lexcontrast.lexicon.lexicon import Lexicon
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.progress import logger
from lexcontrast.report import LexiconCoverage
from lexcontrast.words.tokenizer import TokenizerName, as_token, fold


def own_tokens(lexicon: Lexicon | None, tokenizer: TokenizerName) -> set[str]:
    """The words of the user's own pairs, as the corpus would spell them."""
    if lexicon is None:
        return set()
    words = lexicon.links.select(lexicon.links.is_own).trimmed().words
    return {*words, *(as_token(word, tokenizer) for word in words)} - {""}


def match(
    lexicon: Lexicon, words: list[str], tokenizer: TokenizerName | None
) -> tuple[Links, LexiconCoverage]:
    """The lexicon's links between rows of the vocabulary, and how many of them that is."""
    links = lexicon.links
    rows = dict(zip(words, range(len(words)), strict=True))
    if tokenizer != "unicode":
        # A word that occurs only with capitals is matched in its commonest spelling.
        rows = {fold(word): row for word, row in reversed(rows.items())} | rows
    places = np.array([rows.get(word, -1) for word in links.words], np.int32)
    own = np.unique(links.ends[links.is_own])
    for place in own[places[own] < 0].tolist():
        places[place] = rows.get(as_token(links.words[place], tokenizer or "whitespace"), -1)
    matched = links.renamed(words, places)
    if len(own):
        matched = matched.select(np.argsort(matched.is_own, kind="stable")).distinct()
    return matched, LexiconCoverage(
        pairs=len(lexicon),
        pairs_used=int(np.count_nonzero(matched.kinds <= Kind.ANTONYM)),
        words_covered=int(np.count_nonzero(np.bincount(matched.ends.ravel()))),
        missing_words=sorted(links.words[place] for place in own[places[own] < 0]),
    )


def log_missing_words(coverage: LexiconCoverage) -> None:
    if missing := coverage.missing_words:
        logger.warning("%d of your words have no vector, such as %r", len(missing), missing[0])
