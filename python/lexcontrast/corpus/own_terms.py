"""How the user's own words and phrases may be spelled in a corpus."""

from collections.abc import Collection, Iterator

from lexcontrast.words.phrases import PHRASE_JOINER, Phrase
from lexcontrast.words.tokenizer import Tokenizer


def spellings(
    terms: Collection[str], tokenizer: Tokenizer, *, has_verbatim_tokens: bool
) -> tuple[set[str], set[Phrase]]:
    """The tokens that stand for `terms`, and the phrases that make some of them."""
    if tokenizer.revision == 1:
        forms = {form for term in terms for form in _of_first_revision(term, tokenizer)}
    else:
        forms = set()
        if tokenizer.name == "unicode":
            forms |= {tuple(tokenizer.parts(term)) for term in terms}
        if has_verbatim_tokens:
            forms |= {form for term in terms for form in _cased(term)}
    # `low_cost` is one way to type a phrase, and may be a word of the corpus too.
    forms |= {tuple(PHRASE_JOINER.join(form).split(PHRASE_JOINER)) for form in forms}
    tokens = set(map(PHRASE_JOINER.join, forms)) - {""}
    return tokens, {form for form in forms if len(form) > 1 and all(form)}


def _cased(term: str) -> Iterator[Phrase]:
    """As typed and in the usual cases, as words, and as the one token that a list may hold."""
    words = term.replace("\0", " ").replace("\1", " ").split()
    for form in words, map(str.lower, words), map(str.upper, words), map(str.capitalize, words):
        phrase = tuple(form)
        yield phrase
        yield (" ".join(phrase),)
    yield tuple(" ".join(words).capitalize().split())


def _of_first_revision(term: str, tokenizer: Tokenizer) -> Iterator[Phrase]:
    entry = PHRASE_JOINER.join(tokenizer.fold(term).split())
    yield (entry,)
    yield (PHRASE_JOINER.join(tokenizer.words(entry)),)
