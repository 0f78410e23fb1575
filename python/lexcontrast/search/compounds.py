"""Rules between the open and the closed spelling of a compound: `tea pot` and `teapot`.

An engine splits at hyphens, so `tea-pot` is the open spelling.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from lexcontrast.search.analyzer import Term
from lexcontrast.search.catalogue import Catalogue
from lexcontrast.search.rules import Reason, Rule
from lexcontrast.search.spelling import LONGEST_COMPOUND

_SHORTEST_PART = 3
# A compound is farther from its parts than a word from its synonym.
_FARTHER = 4
# A rule towards a much rarer spelling finds little, and the engine scores what it finds too high.
_RAREST_SHARE = 0.1
_AFFIX_SHARE = 0.02
_FEWEST_HYPHENS = 10


def compound_rules(catalogue: Catalogue, topn: int) -> Iterator[Rule]:
    yield from _spelled_both_ways(catalogue, topn)
    yield from _always_closed(catalogue, topn)
    yield from _always_hyphenated(catalogue)


def splits(word: str, catalogue: Catalogue) -> Iterator[Term]:
    """The ways to cut a word into two of the catalogue's."""
    for at in range(_SHORTEST_PART, min(len(word), LONGEST_COMPOUND) - _SHORTEST_PART + 1):
        if word[:at] in catalogue.word_counts and word[at:] in catalogue.word_counts:
            yield word[:at], word[at:]


def is_worth_joining(parts: Term, catalogue: Catalogue) -> bool:
    """A rule makes a phrase of the parts, which is a loss where the catalogue has them apart."""
    closed, stem = "".join(parts), catalogue.analyzer.stem
    apart = catalogue.term_counts[parts] or min(map(catalogue.found, parts))
    return stem(closed) != stem(parts[0]) and catalogue.word_counts[closed] > _RAREST_SHARE * apart


def _spelled_both_ways(catalogue: Catalogue, topn: int) -> Iterator[Rule]:
    """The vectors must agree, since `re-sign` is not `resign`."""
    terms, counts = catalogue.terms, catalogue.term_counts
    pairs = [
        (("".join(term),), term) for term in terms if len(term) > 1 and not _joins_digits(term)
    ]
    pairs = [pair for pair in pairs if pair[0] in terms]
    nearness = catalogue.nearness(pairs, _FARTHER * topn).tolist()
    for (closed, opened), (better, _, cosine) in zip(pairs, nearness, strict=True):
        if better <= _FARTHER * topn:
            if counts[opened] >= counts[closed]:
                yield Rule(closed, opened, Reason.SPLIT, cosine)
            if is_worth_joining(opened, catalogue):
                yield Rule(opened, closed, Reason.JOIN, cosine)


def _always_closed(catalogue: Catalogue, topn: int) -> Iterator[Rule]:
    """The word must have to do with its parts, which `carpet` has not."""
    terms = catalogue.terms
    cuts = [
        (closed, parts)
        for closed in terms
        if len(closed) == 1 and closed[0].isalpha()
        for parts in splits(closed[0], catalogue)
        if parts not in catalogue.term_counts and all((part,) in terms for part in parts)
    ]
    # An affix such as `ness` is far commoner in words than alone.
    in_words: Counter[str] = Counter()
    for closed, parts in cuts:
        in_words.update(dict.fromkeys(parts, catalogue.term_counts[closed]))
    cuts = [
        (closed, parts)
        for closed, parts in cuts
        if is_worth_joining(parts, catalogue)
        and all(catalogue.word_counts[part] > _AFFIX_SHARE * in_words[part] for part in parts)
    ]
    pairs = [(closed, (part,)) for closed, parts in cuts for part in parts]
    nearness = catalogue.nearness(pairs, _FARTHER * topn).reshape(-1, 2, 3)
    for (closed, parts), (ranks, _, cosines) in zip(cuts, nearness.transpose(0, 2, 1), strict=True):
        if ranks.max() <= _FARTHER * topn or ranks.min() <= topn / _FARTHER:
            yield Rule(parts, closed, Reason.JOIN, float(cosines.max()))


def _always_hyphenated(catalogue: Catalogue) -> Iterator[Rule]:
    """People leave out the hyphen after a number or a prefix: `6pack`, `semigloss`."""
    for term in catalogue.terms:
        if len(term) != 2 or catalogue.term_counts[term] < _FEWEST_HYPHENS:
            continue
        if not catalogue.is_hyphenated(term):
            continue
        (first, second), closed = term, "".join(term)
        is_bound = any((part,) not in catalogue.term_counts for part in term) and closed.isalpha()
        is_new = not catalogue.found(closed) and len(second) >= _SHORTEST_PART
        if is_new and second.isalpha() and (first.isdigit() or (is_bound and len(first) > 1)):
            yield Rule((closed,), term, Reason.SPLIT, 1.0)


def _joins_digits(term: Term) -> bool:
    """`1-2` is not `12`."""
    return any(left[-1].isdigit() and right[0].isdigit() for left, right in pairwise(term))
