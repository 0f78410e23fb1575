"""What a file of rules does to the user's own queries."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from lexcontrast.files import StrPath
from lexcontrast.progress import progress
from lexcontrast.search.analyzer import Analyzer, EngineTokenizer, Term
from lexcontrast.search.bm25 import Index
from lexcontrast.search.collection import TEST_SPLIT, Collection
from lexcontrast.search.language import language_of_texts
from lexcontrast.search.rule_reading import read_rules
from lexcontrast.search.rule_writing import solr_rule
from lexcontrast.search.rules import Rewriter
from lexcontrast.search.trials import NDCG_DEPTH, RECALL_DEPTH, Trials

_DECIMALS = 4
_RULES_SHOWN = 10


@dataclass(frozen=True)
class Change:
    """A measure's mean over the queries. `low` and `high` bound the change with 95% confidence."""

    before: float
    after: float
    change: float
    low: float
    high: float

    @classmethod
    def between(cls, before: NDArray[np.float64], after: NDArray[np.float64]) -> Change:
        changes = after - before
        mean, size = float(changes.mean()), len(changes)
        # Student's interval for paired samples. One query says nothing of the others.
        margin = (
            float(stats.t.ppf(0.975, size - 1) * changes.std(ddof=1) / size**0.5) if size > 1 else 2
        )
        return cls(
            float(before.mean()),
            float(after.mean()),
            mean,
            max(mean - margin, -1),
            min(mean + margin, 1),
        )

    def __str__(self) -> str:
        return (
            f"{self.before:.4f} -> {self.after:.4f}  {self.change:+.4f}"
            f"  (95% interval {self.low:+.4f} to {self.high:+.4f})"
        )


@dataclass(frozen=True)
class Harm:
    """`loss` is what the mean nDCG would regain without this rule. `example` suffers most."""

    rule: str
    loss: float
    queries: int
    example: str
    example_without: float
    example_with: float

    def __str__(self) -> str:
        return (
            f"{-self.loss:+.4f}  {self.rule}\n"
            f"           in {self.queries:,} of the queries, such as {self.example!r} "
            f"({self.example_without:.2f} -> {self.example_with:.2f})"
        )


@dataclass(frozen=True)
class Effect:
    """What `audit` found of some rules, with the worst rule first."""

    ndcg: Change
    recall: Change
    harms: list[Harm]
    queries: int
    helped: int
    hurt: int
    rules: int
    rules_used: int

    @property
    def passed(self) -> bool:
        return round(self.ndcg.change, _DECIMALS) >= 0

    def to_dict(self) -> dict[str, Any]:
        return {"passed": self.passed, **asdict(self)}

    def __str__(self) -> str:
        lines = [
            f"{self.rules_used:,} of {self.rules:,} rules apply to the {self.queries:,} queries. "
            f"They help {self.helped:,} and hurt {self.hurt:,}.",
            f"{f'nDCG@{NDCG_DEPTH}':<12}{self.ndcg}",
            f"{f'recall@{RECALL_DEPTH}':<12}{self.recall}",
            f"Rules that hurt: {len(self.harms):,}",
            *(f"  {harm}" for harm in self.harms[:_RULES_SHOWN]),
        ]
        if len(self.harms) > _RULES_SHOWN:
            lines.append(f"  and {len(self.harms) - _RULES_SHOWN:,} more (--json lists all)")
        return "\n".join(
            [*lines, "Passed." if self.passed else "Failed: the rules make search worse."]
        )


def measure_effect(
    rules: StrPath,
    collection: StrPath,
    split: str | None,
    language: str | None,
    tokenizer: EngineTokenizer,
) -> Effect:
    documents = Collection(collection)
    only = next(iter(documents.splits)) if len(documents.splits) == 1 else TEST_SPLIT
    judged = documents.judged(split or only)
    analyzer = Analyzer(language or language_of_texts(documents.texts), tokenizer)
    with_rules, without = Rewriter(read_rules(rules, analyzer)), Rewriter({})
    trials = Trials(Index(documents.texts, analyzer), judged)

    before, after = np.empty((2, len(judged), 2))
    # For each rule, the nDCG of each of its queries with all the rules but that one.
    left_out: dict[Term, dict[int, float]] = defaultdict(dict)
    with progress("Searching", len(judged), "queries") as advance:
        for at, query in enumerate(trials.queries):
            fired = with_rules.fired(query)
            before[at] = trials.measures(at, without)
            after[at] = trials.measures(at, with_rules) if fired else before[at]
            for term in fired:
                left_out[term][at] = float(trials.ndcgs([at], with_rules, {term: {}})[0])
            advance(1)

    harms = []
    for term, scores in left_out.items():
        losses = {at: score - float(after[at, 0]) for at, score in scores.items()}
        if (loss := sum(losses.values()) / len(judged)) > 0:
            worst = max(losses, key=losses.__getitem__)
            rule = solr_rule(term, with_rules.choices[term], has_boosts=True)
            harms.append(
                Harm(
                    rule,
                    loss,
                    len(scores),
                    judged[worst].query,
                    scores[worst],
                    float(after[worst, 0]),
                )
            )
    return Effect(
        ndcg=Change.between(before[:, 0], after[:, 0]),
        recall=Change.between(before[:, 1], after[:, 1]),
        harms=sorted(harms, key=lambda harm: -harm.loss),
        queries=len(judged),
        helped=int(np.sum(after[:, 0] > before[:, 0])),
        hurt=int(np.sum(after[:, 0] < before[:, 0])),
        rules=len(with_rules.choices),
        rules_used=len(left_out),
    )
