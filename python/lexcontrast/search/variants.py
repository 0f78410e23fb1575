"""Rules between two words of the catalogue: spellings, abbreviations and a lexicon's synonyms.

Nearness alone is no evidence, since `red` is near `blue` and a brand near its rival. The letters or
a lexicon must propose a pair. Then the vectors confirm that this text uses the two words alike.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lexcontrast.lexicon.links import Kind
from lexcontrast.search import spelling
from lexcontrast.search.analyzer import Term
from lexcontrast.search.catalogue import Catalogue
from lexcontrast.search.rules import WEAK, Reason, Rule

# Where two kinds of evidence agree, the words may be this many times farther apart than `topn`.
# Where there is one kind, they must be this many times nearer, and both ways.
_FARTHER, _NEARER = 4, 8
# The strength of a link between two words' usual senses, and the least for a weak rule.
_USUAL_SENSE, _WEAKEST = 0.8, 0.5
_SHORTEST_VARIANT, _MOST_SPELLINGS = 5, 3
_LONGEST_ABBREVIATION = 4
_FEWEST_PAIRS_TO_TELL = 20
_ENDINGS = ("ing", "ness", "ful", "able", "ish")


class _Proposal(NamedTuple):
    pair: tuple[Term, Term]
    reason: Reason
    is_sure: bool
    """Whether the letters and the lexicon agree."""
    strength: float = 1.0


def variant_rules(catalogue: Catalogue, topn: int) -> Iterator[Rule]:
    proposals = [*_listed(catalogue), *_spellings(catalogue), *_initials(catalogue)]
    proposals += _contractions(catalogue)
    nearness = catalogue.nearness([proposal.pair for proposal in proposals], _FARTHER * topn)
    for proposal, (better, worse, cosine) in zip(proposals, nearness.tolist(), strict=True):
        pair, reason, is_sure, strength = proposal
        is_mutual = worse <= max(topn / _NEARER, 1) and strength >= _USUAL_SENSE
        if cosine <= 0:
            continue
        if is_mutual or (is_sure and better <= _FARTHER * topn):
            weight = 1.0
        elif reason == Reason.SYNONYM and worse <= topn and strength >= _WEAKEST:
            weight = WEAK
        else:
            continue
        yield Rule(*pair, reason, cosine, weight)
        yield Rule(pair[1], pair[0], reason, cosine, weight)


def _listed(catalogue: Catalogue) -> Iterator[_Proposal]:
    can_confirm = not _was_moved_by_a_lexicon(catalogue)
    kinds = [Kind.SYNONYM, Kind.INFLECTION] if catalogue.is_english else [Kind.SYNONYM]
    links = [link for kind in kinds for link in _links(catalogue, kind)]
    for pair, kind, strength in links:
        short, long = sorted((pair[0][0], pair[1][0]), key=len)
        if not spelling.is_letters(short + long) or len(short) < 2:
            continue
        if catalogue.analyzer.stem(short) == catalogue.analyzer.stem(long):
            continue
        if kind == Kind.INFLECTION:
            # A `cleaner` is seldom more `clean`, and `hardly` is not `hard`.
            if short[0] == long[0] and not long.endswith(("er", "est", "ly")):
                yield _Proposal(pair, Reason.INFLECTION, is_sure=True)
        elif reason := respelling(short, long, catalogue):
            yield _Proposal(pair, reason, is_sure=True)
        elif can_confirm:
            yield _Proposal(pair, Reason.SYNONYM, False, strength)


def _links(catalogue: Catalogue, kind: Kind) -> list[tuple[tuple[Term, Term], Kind, float]]:
    """Those of a kind between two of the catalogue's words, but for the user's own."""
    links, words = catalogue.lexicon.links, catalogue.lexicon.entries
    links = links.select((links.kinds == kind) & ~links.is_own)
    is_known = np.array([(word,) in catalogue.terms for word in words], bool)
    links = links.select(is_known[links.ends[:, 0]] & is_known[links.ends[:, 1]])
    rows = zip(links.ends.tolist(), links.strengths.tolist(), strict=True)
    return [(((words[a],), (words[b],)), kind, strength) for (a, b), strength in rows]


def _was_moved_by_a_lexicon(catalogue: Catalogue) -> bool:
    """Such vectors are no evidence for its synonyms.

    A vector file has no history, but text alone leaves antonyms about as near as synonyms.
    """
    if catalogue.model.lexicon is not None and not catalogue.model.state:
        return True
    synonyms, antonyms = (
        catalogue.cosines(
            [pair for pair, _, strength in _links(catalogue, kind) if strength >= _USUAL_SENSE]
        )
        for kind in (Kind.SYNONYM, Kind.ANTONYM)
    )
    can_tell = min(len(synonyms), len(antonyms)) >= _FEWEST_PAIRS_TO_TELL
    return can_tell and bool(antonyms.mean() < synonyms.mean() / 2)


def respelling(word: str, synonym: str, catalogue: Catalogue) -> Reason | None:
    """The way in which two synonyms are one word, if they are."""
    short, long = sorted((word, synonym), key=len)
    if len(short) > 3 and spelling.slip_cost(short, long) <= spelling.VOWEL_SLIP:
        # `rust` and `rusty` are two words.
        return None if long.startswith(short) else Reason.SPELLING
    # So are `park` and `parkland`, or `shot` and `shooting`.
    is_cut = len(short) <= 3 or (long.startswith(short) and len(long) > 2 * len(short) + 1)
    if (
        is_cut
        and len(short) <= min(_LONGEST_ABBREVIATION, len(long) - 3)
        and spelling.abbreviates(short, long)
    ):
        rest = long.removeprefix(short)
        if rest == long or not (catalogue.is_in_dictionary(rest) or rest in _ENDINGS):
            return Reason.ABBREVIATION
    return None


def _single_words(catalogue: Catalogue) -> list[str]:
    return [term[0] for term in catalogue.terms if len(term) == 1 and spelling.is_letters(term[0])]


def _spellings(catalogue: Catalogue) -> Iterator[_Proposal]:
    """Words that sound alike. Two that a dictionary has, and does not link, are two words."""
    alike = defaultdict(list)
    for word in _single_words(catalogue):
        if len(word) >= _SHORTEST_VARIANT:
            alike[spelling.sound(word)].append(word)
    for words in alike.values():
        for word, other in combinations(words[:_MOST_SPELLINGS], 2):
            if not (catalogue.is_in_dictionary(word) and catalogue.is_in_dictionary(other)):
                yield _Proposal(((word,), (other,)), Reason.SPELLING, is_sure=False)


def _initials(catalogue: Catalogue) -> Iterator[_Proposal]:
    """The model's phrases, with their acronyms."""
    for term in catalogue.terms:
        initials = ("".join(word[0] for word in term),)
        if len(term) > 1 and "".join(term).isalpha() and initials in catalogue.terms:
            yield _Proposal((initials, term), Reason.ABBREVIATION, is_sure=False)


def _contractions(catalogue: Catalogue) -> Iterator[_Proposal]:
    """Short words that no dictionary has, with the words that they could be cut from."""
    words = _single_words(catalogue)
    by_ends, by_start = defaultdict(list), defaultdict(list)
    for word in words:
        by_ends[word[0], word[-1]].append(word)
        by_start[word[:3]].append(word)
    for short in words:
        if not 3 <= len(short) <= _LONGEST_ABBREVIATION or catalogue.is_in_dictionary(short):
            continue
        longer = [word for word in by_start[short[:3]] if word.startswith(short)]
        # Without a dictionary, a word's beginning may as well be a word of its own.
        longer = list(filter(catalogue.is_in_dictionary, longer)) if catalogue.is_english else []
        if spelling.is_contraction(short):
            longer += by_ends[short[0], short[-1]]
        for long in longer:
            if spelling.abbreviates(short, long):
                yield _Proposal(((short,), (long,)), Reason.ABBREVIATION, is_sure=False)
