"""Rules from the words of a query log that the catalogue lacks, or hardly has, to its own.

Each word's possible meanings are weighed as a spelling corrector weighs them. A guess has a cost,
which is how unlikely the slip is. Against that stands how well the guess suits the other words
of the same queries, by the vectors. Both are minus the log of a chance, so 3 means about
one chance in twenty.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from lexcontrast.norms import Floats
from lexcontrast.progress import progress
from lexcontrast.search import spelling
from lexcontrast.search.analyzer import Term
from lexcontrast.search.antonymy import Antonymy
from lexcontrast.search.catalogue import COMMONER, Catalogue
from lexcontrast.search.compounds import is_worth_joining, splits
from lexcontrast.search.measures import measure_rules
from lexcontrast.search.rules import WEAK, Reason, Rule
from lexcontrast.search.variants import respelling

# More than fit in an engine's file, so that a log's long tail costs no time.
_MOST_WORDS = 30_000
_MOST_TARGETS = 50_000
_QUERIES_READ = 20
_WORDS_PER_STEP = 256
_SENSES_TRIED = 3

# That a word is in the dictionary, or in the catalogue, speaks against its being a slip.
_REAL_WORD_COST = 5.0
# Each letter past this many takes 1 off the cost, up to a limit: long words are seldom alike.
_CHANCE_LETTERS, _MOST_FOR_LENGTH = 3.5, 4.5
# Of two guesses, the commoner word is the likelier, but not in proportion.
_COUNT_WEIGHT = 0.5
_SYNONYM_FIT = 3.0


class _Guess(NamedTuple):
    term: Term
    reason: Reason
    cost: float


def correction_rules(
    catalogue: Catalogue, antonymy: Antonymy, log: Mapping[Term, int]
) -> Iterator[Rule]:
    """`log` has each query's count."""
    queries, counts = defaultdict(list), Counter[str]()
    for query, count in Counter(log).most_common():
        for word in dict.fromkeys(query):
            queries[word].append(query)
            counts[word] += count
    words = [word for word, _ in counts.most_common() if not catalogue.has_stop_word((word,))]
    yield from measure_rules(words, catalogue)
    yield from _joins(log, catalogue)

    speller = _Speller(catalogue)
    words = [word for word in words if len(word) > 2 and spelling.is_letters(word)][:_MOST_WORDS]
    for word, guesses in speller.guesses(words):
        guesses = [
            guess
            for guess in guesses
            if min(map(catalogue.found, guess.term)) > COMMONER * catalogue.found(word)
            and not catalogue.has_stop_word(guess.term)
        ]
        if guesses:
            ranked = _likely(word, guesses, _topic(word, queries[word], catalogue), catalogue)
            yield from islice((r for r in ranked if not antonymy.opposes(r.term, r.alternative)), 1)


def _topic(word: str, queries: list[Term], catalogue: Catalogue) -> Floats:
    """The sum of the words that are asked for with this one."""
    others = [(other,) for query in queries[:_QUERIES_READ] for other in query if other != word]
    others = [term for term in others if term[0].isalpha() and not catalogue.has_stop_word(term)]
    vectors = [vector for vector in map(catalogue.vector, others) if vector is not None]
    return sum(vectors, np.zeros(catalogue.model.vector_size, np.float32))


def _likely(
    word: str, guesses: list[_Guess], topic: Floats, catalogue: Catalogue
) -> Iterator[Rule]:
    """The guesses that are worth their cost, best first. Another word for it comes last."""

    def commonness(term: Term) -> float:
        return _COUNT_WEIGHT * math.log(min(map(catalogue.found, term)))

    fits = catalogue.fit(topic, [guess.term for guess in guesses]).tolist()
    length = min(len(word) - _CHANCE_LETTERS, _MOST_FOR_LENGTH)
    likely = [
        (guess.reason != Reason.SYNONYM, fit - guess.cost + commonness(guess.term), guess)
        for fit, guess in zip(fits, guesses, strict=True)
        if fit + length * (guess.reason != Reason.SYNONYM) >= guess.cost
    ]
    for is_respelling, _, (term, reason, _) in sorted(likely, reverse=True):
        score = spelling.likeness(word, "".join(term))
        yield Rule((word,), term, reason, score, 1.0 if is_respelling else WEAK)


class _Speller:
    """Finds what a word could stand for among the catalogue's commonest."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        commonest = catalogue.word_counts.most_common(_MOST_TARGETS)
        self._targets = [
            word for word, _ in commonest if len(word) > 2 and spelling.is_letters(word)
        ]
        self._by_consonants, self._by_start = defaultdict(list), defaultdict(list)
        for target in self._targets:
            self._by_consonants[spelling.consonants(target)].append(target)
            self._by_start[target[:4]].append(target)

    def guesses(self, words: list[str]) -> Iterator[tuple[str, list[_Guess]]]:
        with progress("Reading the log", len(words), "words") as advance:
            for start in range(0, len(words), _WORDS_PER_STEP):
                block = words[start : start + _WORDS_PER_STEP]
                edits = process.cdist(
                    block, self._targets, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8
                )
                for word, row in zip(block, edits, strict=True):
                    near = [self._targets[at] for at in np.flatnonzero(row <= 2).tolist()]
                    found = [*self._slips(word, near), *self._compounds(word), *self._listed(word)]
                    yield word, found
                advance(len(block))

    def _slips(self, word: str, near: list[str]) -> Iterator[_Guess]:
        is_known, is_listed = self._catalogue.found(word), self._catalogue.is_in_dictionary(word)
        if len(word) > 3 and not (is_known and is_listed):
            doubt = _REAL_WORD_COST if is_known or is_listed else 0
            for target in {*near, *self._by_consonants.get(spelling.consonants(word), ())}:
                yield _Guess((target,), Reason.TYPO, spelling.slip_cost(word, target) + doubt)
        if is_known or is_listed:
            return
        if spelling.is_contraction(word):
            for target in self._by_consonants.get(spelling.consonants(word), ()):
                if spelling.abbreviates(word, target):
                    yield _Guess((target,), Reason.ABBREVIATION, len(target) - len(word))
        for target in self._by_start.get(word[:4], ()):
            if target.startswith(word):
                yield _Guess((target,), Reason.ABBREVIATION, _REAL_WORD_COST)

    def _compounds(self, word: str) -> Iterator[_Guess]:
        for at in range(1, min(len(word), spelling.LONGEST_COMPOUND)):
            if (parts := (word[:at], word[at:])) in self._catalogue.term_counts:
                yield _Guess(parts, Reason.SPLIT, 0)
        if not self._catalogue.found(word):
            # A wrong split does less harm than a wrong word, since its phrase seldom matches.
            cost = spelling.SLIP + _REAL_WORD_COST / 3 * self._catalogue.is_in_dictionary(word)
            for halves in splits(word, self._catalogue):
                yield _Guess(halves, Reason.SPLIT, cost)

    def _listed(self, word: str) -> Iterator[_Guess]:
        lexicon = self._catalogue.lexicon
        lemmas = [form for form in lexicon.inflections(word) if len(form) <= len(word)]
        for lemma in [word, *lemmas]:
            for place, synonym in enumerate(lexicon.synonyms(lemma)):
                if not spelling.is_letters(synonym) or synonym not in self._catalogue.word_counts:
                    continue
                if reason := respelling(lemma, synonym, self._catalogue):
                    yield _Guess((synonym,), reason, spelling.SLIP)
                elif (
                    not self._catalogue.found(word)
                    and place < _SENSES_TRIED
                    and lemma in lexicon.synonyms(synonym)[:_SENSES_TRIED]
                ):
                    yield _Guess((synonym,), Reason.SYNONYM, _SYNONYM_FIT)


def _joins(log: Mapping[Term, int], catalogue: Catalogue) -> Iterator[Rule]:
    for parts in dict.fromkeys(pair for query in log for pair in pairwise(query)):
        closed = "".join(parts)
        is_word = closed in catalogue.word_counts and spelling.is_letters(parts[1])
        if is_word and is_worth_joining(parts, catalogue):
            yield Rule(parts, (closed,), Reason.JOIN, 1.0)
