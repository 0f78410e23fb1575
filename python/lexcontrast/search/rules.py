"""A rule, the evidence for it, and what a set of rules does to a query."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from lexcontrast.search.analyzer import Term

Choices = Mapping[Term, float]
"""What the engine looks for in one place of a query, with the weight of each."""

# At this weight a weak rule breaks ties, and seldom outranks the shopper's own word.
WEAK = 0.2


class Reason(StrEnum):
    OWN = "own"
    SPELLING = "spelling"
    INFLECTION = "inflection"
    ABBREVIATION = "abbreviation"
    SPLIT = "split"
    JOIN = "join"
    SYNONYM = "synonym"
    TYPO = "typo"
    CLICKS = "clicks"


@dataclass(frozen=True)
class Rule:
    """A query for `term` finds `alternative` too. It works one way."""

    term: Term
    alternative: Term
    reason: Reason
    score: float
    """From 0 to 1: the terms' cosine, the likeness of their spellings, or the gain in nDCG."""
    weight: float = 1.0
    replaces: bool = False
    """Whether the engine looks for the alternative alone."""
    count: int = 0
    """The log's queries with the term or, with no log, the catalogue's uses of the alternative."""

    @property
    def is_weak(self) -> bool:
        """Whether it belongs only in a format that carries weights."""
        return self.weight < 1 and self.reason != Reason.OWN

    def __str__(self) -> str:
        return f"{' '.join(self.term)} => {' '.join(self.alternative)}"


class Rewriter:
    """Applies rules as Lucene's SynonymGraphFilter does: from the left, the longest term first."""

    def __init__(self, choices: Mapping[Term, Choices]) -> None:
        self.choices = dict(choices)
        self._longest = max(map(len, choices), default=1)

    def __call__(self, words: Term, change: Mapping[Term, Choices] | None = None) -> list[Choices]:
        """`change` takes the place of those terms' rules. An empty entry switches one off."""
        return [choices for _, choices in self._places(words, change or {})]

    def set(self, term: Term, choices: Choices) -> None:
        self.choices[term] = choices
        self._longest = max(self._longest, len(term))

    def fired(self, words: Term) -> list[Term]:
        """The terms whose rules apply to a query, each once."""
        terms = dict.fromkeys(term for term, _ in self._places(words, {}))
        return [term for term in terms if self.choices.get(term)]

    def _places(
        self, words: Term, change: Mapping[Term, Choices]
    ) -> Iterator[tuple[Term, Choices]]:
        longest = max([self._longest, *map(len, change)])
        start = 0
        while start < len(words):
            for end in range(min(start + longest, len(words)), start, -1):
                term = words[start:end]
                if choices := change.get(term, self.choices.get(term)):
                    break
            yield term, choices or {term: 1.0}
            start += len(term)


def choices_of(rules: Iterable[Rule]) -> dict[Term, dict[Term, float]]:
    """The rules of each term together. An engine drops the term unless it is among its choices."""
    lines: dict[Term, list[Rule]] = {}
    for rule in rules:
        lines.setdefault(rule.term, []).append(rule)
    return {
        term: ({} if all(rule.replaces for rule in line) else {term: 1.0})
        | {rule.alternative: rule.weight for rule in line}
        for term, line in lines.items()
    }
