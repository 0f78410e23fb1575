"""What clicks or judgements add: rules are tried on the user's own queries, and new ones found.

Where people ask for one term and choose documents that have another, that is a rule to try.
Most such rules help the queries that suggested them and no others, so the bar is high.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lexcontrast.progress import logger, progress
from lexcontrast.search import spelling
from lexcontrast.search.analyzer import Term
from lexcontrast.search.antonymy import Antonymy
from lexcontrast.search.catalogue import Catalogue
from lexcontrast.search.rules import Reason, Rewriter, Rule, choices_of
from lexcontrast.search.trials import Trials
from lexcontrast.search.variants import respelling
from lexcontrast.words.tokenizer import PHRASE_JOINER

_QUERIES_TRIED = 100
_DOCUMENTS_READ = 10
_ALTERNATIVES_TRIED = 4
# The share of a term's chosen documents that must have the alternative in its place.
_LEAST_SHARE = 0.2
# Values of `_agreement` that two queries can reach, and three.
_TWO_AGREE, _THREE_AGREE = 1.3, 1.7
# Mean changes in nDCG. A large loss needs no second query.
_LEAST_GAIN, _LARGE_LOSS = 0.03, -0.2
_ALIKE = 0.6


class Tuning:
    """Some rules, as the judged queries change them."""

    def __init__(
        self,
        rules: list[Rule],
        trials: Trials,
        texts: Sequence[str],
        catalogue: Catalogue,
        antonymy: Antonymy,
    ) -> None:
        self._trials, self._texts = trials, texts
        self._catalogue, self._antonymy = catalogue, antonymy
        self._lines: dict[Term, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._lines[rule.term].append(rule)
        self._rewriter = Rewriter(choices_of(rules))
        self._read = cache(self._read_document)

    @property
    def rules(self) -> list[Rule]:
        return [rule for line in self._lines.values() for rule in line]

    def drop_harmful(self) -> int:
        dropped = 0
        for rule in self.rules:
            others = [other for other in self._lines[rule.term] if other is not rule]
            gains = -self._gains(rule.term, others)
            if not gains.any() or (_agreement(gains) > -_TWO_AGREE and gains.mean() > _LARGE_LOSS):
                continue
            if rule.reason == Reason.OWN:
                logger.warning("Your rule %s hurts the judged queries. It is kept.", rule)
            else:
                self._adopt(rule.term, others)
                dropped += 1
        return dropped

    def learn(self) -> int:
        asked = Counter(term for query in self._trials.queries for term in self._terms(query))
        terms = [term for term, count in asked.most_common() if count > 1]
        learned = 0
        with progress("Trying rules", len(terms), "terms") as advance:
            for term in terms:
                learned += any(self._try(term, *found) for found in self._alternatives(term))
                advance(1)
        return learned

    def _try(self, term: Term, alternative: Term, bar: float) -> bool:
        line = [
            rule
            for rule in self._lines[term]
            if not (rule.is_weak and rule.alternative == alternative)
        ]
        present = [term, *(rule.alternative for rule in line)]
        if alternative in present or any(self._antonymy.opposes(t, alternative) for t in present):
            return False
        gains = self._gains(term, [*line, Rule(term, alternative, Reason.CLICKS, 0)])
        if _agreement(gains) < bar or gains.mean() < _LEAST_GAIN:
            return False
        self._adopt(term, [*line, Rule(term, alternative, Reason.CLICKS, float(gains.mean()))])
        return True

    def _gains(self, term: Term, line: list[Rule]) -> NDArray[np.float64]:
        """The change in each query's nDCG, if these were the term's rules."""
        asked, change = (
            self._trials.having(term)[:_QUERIES_TRIED],
            {term: choices_of(line).get(term, {})},
        )
        return self._trials.ndcgs(asked, self._rewriter, change) - self._trials.ndcgs(
            asked, self._rewriter
        )

    def _adopt(self, term: Term, line: list[Rule]) -> None:
        self._lines[term] = line
        self._rewriter.set(term, choices_of(line).get(term, {}))

    def _alternatives(self, term: Term) -> list[tuple[Term, float]]:
        """What the chosen documents say in the term's place, each with its bar to pass."""
        found = self._catalogue.found
        rarity = math.log(self._catalogue.word_counts.total())
        is_shoppers_word = len(term) == 1 and found(term[0]) < len(self._trials.having(term))
        ranked = []
        for other, share in self._shares(term).items():
            if share < _LEAST_SHARE:
                continue
            count = min(map(found, other))
            if self._is_plausible(term, other):
                ranked.append((_TWO_AGREE, -share, other))
            # Beside a word that the catalogue uses, it would be a brand or a unit, and no synonym.
            elif is_shoppers_word:
                ranked.append((_THREE_AGREE, -share * (rarity - math.log(count)), other))
        return [(other, bar) for bar, _, other in sorted(ranked)[:_ALTERNATIVES_TRIED]]

    def _shares(self, term: Term) -> dict[Term, float]:
        stems_of = self._catalogue.analyzer.stems
        stems, asked = set(stems_of(term)), self._trials.having(term)[:_QUERIES_TRIED]
        lacking = []
        for at in asked:
            grades = self._trials.judged[at].grades
            chosen = sorted(grades, key=grades.__getitem__, reverse=True)[:_DOCUMENTS_READ]
            whole = len(asked) * sum(map(grades.__getitem__, chosen))
            lacking += [(at, d, grades[d] / whole) for d in chosen if not stems <= self._read(d)[0]]
        shares: dict[Term, float] = defaultdict(float)
        if sum(share for *_, share in lacking) >= _LEAST_SHARE:
            for at, document, share in lacking:
                rest = set(stems_of(self._trials.queries[at])) - stems
                for other, its_stems in self._read(document)[1].items():
                    if rest.isdisjoint(its_stems) and not stems.issuperset(its_stems):
                        shares[other] += share
        return shares

    def _is_plausible(self, term: Term, other: Term) -> bool:
        """Whether the letters or the lexicon, too, say that the two mean the same."""
        if PHRASE_JOINER.join(other) in self._catalogue.lexicon.synonyms(" ".join(term)):
            return True
        asked = "".join(word for word in term if word not in other)
        written = "".join(word for word in other if word not in term)
        return bool(asked and written) and (
            spelling.likeness(asked, written) >= _ALIKE
            or spelling.abbreviates(asked, written)
            or respelling(asked, written, self._catalogue) is not None
        )

    def _read_document(self, document: int) -> tuple[set[str], dict[Term, Term]]:
        """Its stems, and its terms with theirs."""
        analyzer = self._catalogue.analyzer
        words = analyzer.split(self._texts[document])
        return set(analyzer.stems(words)), {
            term: analyzer.stems(term) for term in self._terms(words)
        }

    def _terms(self, words: Term) -> list[Term]:
        """Words and pairs of words. Numbers and codes stand for nothing else."""
        usable = {word for word in words if len(word) > 1 and spelling.is_letters(word)}
        terms = dict.fromkeys([*zip(words), *pairwise(words)])
        return [t for t in terms if usable.issuperset(t) and not self._catalogue.has_stop_word(t)]


def _agreement(gains: NDArray[np.float64]) -> float:
    """The gains' sum, in standard deviations of what it would be with random signs."""
    return float(gains.sum() / np.linalg.norm(gains)) if gains.any() else 0.0
