"""From a model, a lexicon and a log to the rules that are worth shipping."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.lexicon import Lexicon, english
from lexcontrast.lexicon.links import Kind
from lexcontrast.model import as_model
from lexcontrast.progress import logger
from lexcontrast.search.analyzer import Analyzer, EngineTokenizer, Term
from lexcontrast.search.antonymy import Antonymy
from lexcontrast.search.catalogue import Catalogue
from lexcontrast.search.collection import Collection
from lexcontrast.search.compounds import compound_rules
from lexcontrast.search.corrections import correction_rules
from lexcontrast.search.language import known_pairs, language_of
from lexcontrast.search.neighbours import check_nearness
from lexcontrast.search.query_log import Queries, QueryLog, judged_queries
from lexcontrast.search.rules import WEAK, Reason, Rule
from lexcontrast.search.variants import variant_rules
from lexcontrast.words.tokenizer import PHRASE_JOINER

# Finding neighbours takes the square of this, and rarer words' vectors confirm little.
_WORDS_LEARNED_FROM = 30_000
_PLURAL_SHARE = 0.01


def expansions(
    model: object, lexicon: Lexicon | StrPath | None = None, **options: Any
) -> dict[str, list[str]]:
    """For each term, what the solr format adds to it. `options` are those of `find_rules`.

    Terms are lower-cased, and the words of a phrase are joined, as in `low_cost`.
    """
    found: dict[str, list[str]] = {}
    for rule in find_rules(model, lexicon, weak=False, **options):
        term, alternative = map(PHRASE_JOINER.join, (rule.term, rule.alternative))
        found.setdefault(term, []).append(alternative)
    return found


def find_rules(
    model: object,
    lexicon: Lexicon | StrPath | None = None,
    *,
    queries: Queries | None = None,
    queries_encoding: str | None = None,
    collection: StrPath | None = None,
    split: str | None = None,
    language: str | None = None,
    tokenizer: EngineTokenizer = "standard",
    topn: int = 50,
    min_similarity: float = -1.0,
    restrict_vocab: int | None = None,
    weak: bool = True,
) -> list[Rule]:
    """The user's own synonyms, and then the learned rules from the most used to the least.

    `queries` is a log. `collection` gives the documents, and the judgements of `split` or else of
    every split but the test. `tokenizer` is the engine's. The vectors confirm a pair if one word is
    among the other's `topn` nearest, of the `restrict_vocab` commonest. No learned pair has a
    cosine under `min_similarity`. `weak` keeps the rules that need a weight.
    """
    model = as_model(model)
    check_nearness(model, topn, min_similarity)
    if restrict_vocab is not None and restrict_vocab < 1:
        raise InputError(f"restrict_vocab must be at least 1, not {restrict_vocab}.")
    analyzer = Analyzer(language_of(model, language), tokenizer)
    known = known_pairs(model, analyzer.language, language is not None, lexicon)
    log = QueryLog(() if queries is None else queries, queries_encoding)
    if queries is not None and not log.counts:
        raise InputError("The log has no queries.")
    documents = None if collection is None else Collection(collection)
    judged = judged_queries(log, documents, split)
    asked: Counter[Term] = Counter()
    for query, count in ({query: 1 for query, _ in judged} | log.counts).items():
        asked[analyzer.split(query)] += count

    if documents is not None:
        from lexcontrast.search.bm25 import Index

        index = Index(documents.texts, analyzer)
    exact_counts = None if documents is None else index.word_counts
    catalogue = Catalogue(
        model, known, analyzer, restrict_vocab or _WORDS_LEARNED_FROM, exact_counts
    )
    antonymy, uses = Antonymy(catalogue), _term_counts(asked)
    topn = catalogue.near_enough(topn)
    learned = chain(variant_rules(catalogue, topn), compound_rules(catalogue, topn))
    rules = list(_with_plurals(chain(_own_rules(catalogue), learned), catalogue, uses))
    if asked:
        settled = {rule.term for rule in rules if not rule.is_weak}
        corrections = list(correction_rules(catalogue, antonymy, asked))
        rules = list(_one_way(rules, corrections, catalogue))
        rules += [rule for rule in corrections if rule.term not in settled]
    rules = [rule for rule in rules if weak or not rule.is_weak]
    rules = _vetted(rules, catalogue, antonymy, min_similarity)
    if judged and documents is not None:
        from lexcontrast.search.clicks import Tuning
        from lexcontrast.search.trials import Trials

        tuning = Tuning(rules, Trials(index, judged), documents.texts, catalogue, antonymy)
        outcome = len(judged), tuning.drop_harmful(), tuning.learn()
        logger.info("Tried the rules on %d judged queries: dropped %d, and learned %d.", *outcome)
        rules = tuning.rules

    def finds(rule: Rule) -> int:
        return min(map(catalogue.found, rule.alternative))

    rules = [replace(rule, count=uses[rule.term] if asked else finds(rule)) for rule in rules]
    return sorted(rules, key=lambda r: (r.reason != Reason.OWN, r.is_weak, -r.count, -finds(r)))


def _term_counts(asked: Mapping[Term, int]) -> Counter[Term]:
    counts: Counter[Term] = Counter()
    for query, count in asked.items():
        for term in {*zip(query), *pairwise(query), query}:
            counts[term] += count
    return counts


def _own_rules(catalogue: Catalogue) -> Iterator[Rule]:
    """Both ways, whatever the model knows. The user's kin are weak rules."""
    links = catalogue.lexicon.links
    links = links.select(
        links.is_own & ((links.kinds == Kind.SYNONYM) | (links.kinds == Kind.KIN))
    ).trimmed()
    terms = [catalogue.split(word) for word in links.words]
    is_lost = [
        not term or catalogue.analyzer.loses_symbols(word)
        for word, term in zip(links.words, terms, strict=True)
    ]
    for ends, kind, strength in zip(
        links.ends.tolist(), links.kinds.tolist(), links.strengths.tolist(), strict=True
    ):
        reason, weight = (Reason.OWN, strength) if kind == Kind.SYNONYM else (Reason.SYNONYM, WEAK)
        for first, second in (ends, ends[::-1]):
            if not is_lost[first] and terms[second] and terms[first] != terms[second]:
                yield Rule(terms[first], terms[second], reason, strength, round(weight, 2))
    if lost := [word for word, gone in zip(links.words, is_lost, strict=True) if gone]:
        logger.warning(
            "No rule starts from %s, since the engine's standard tokenizer drops such symbols. "
            "If your field keeps them, say so (--tokenizer whitespace).",
            ", ".join(map(repr, lost[:5])) + (" and others" if len(lost) > 5 else ""),
        )


def _one_way(rules: list[Rule], corrections: list[Rule], catalogue: Catalogue) -> Iterator[Rule]:
    """A pair of the user's that the log shows to be a correction works as that does.

    Its reverse would find nothing, and would make a phrase of `2 x 4`.
    """
    found = {(r.term, r.alternative): r for r in corrections if not catalogue.found(r.term[0])}
    for rule in rules:
        if same := found.get((rule.term, rule.alternative)):
            yield replace(rule, replaces=same.replaces)
        elif len(rule.term) == 1 or (rule.alternative, rule.term) not in found:
            yield rule


def _with_plurals(
    rules: Iterable[Rule], catalogue: Catalogue, uses: Counter[Term]
) -> Iterator[Rule]:
    """Rules apply before stemming, so a plural that people write needs its own."""
    counts, stem = catalogue.word_counts, catalogue.analyzer.stem
    for rule in rules:
        yield rule
        *first, last = rule.term
        if not catalogue.is_english or len(last) < 3 or rule.reason == Reason.INFLECTION:
            continue
        for plural in english.regular_forms(last, "n"):
            term = (*first, plural)
            is_written = counts["".join(term)] > _PLURAL_SHARE * counts["".join(rule.term)]
            if (
                (is_written or term in uses)
                and stem(plural) == stem(last)
                and term != rule.alternative
            ):
                yield replace(rule, term=term)


def _vetted(
    rules: list[Rule], catalogue: Catalogue, antonymy: Antonymy, min_similarity: float
) -> list[Rule]:
    """Each pair once, and no learned one that is idle, or opposed to anything else on its line."""
    stems = catalogue.analyzer.stems
    lines: dict[Term, dict[Term, Rule]] = {}
    for rule in sorted(rules, key=lambda rule: (rule.reason != Reason.OWN, rule.is_weak)):
        line = lines.setdefault(rule.term, {})
        if rule.reason == Reason.OWN:
            line.setdefault(rule.alternative, rule)
            continue
        others = [rule.term, *line]
        similarity = catalogue.similarity(rule.term, rule.alternative)
        if not (
            catalogue.has_stop_word(rule.term)
            or catalogue.has_stop_word(rule.alternative)
            or (similarity is not None and similarity < min_similarity)
            or stems(rule.alternative) in map(stems, others)
            or any(antonymy.opposes(other, rule.alternative) for other in others)
        ):
            line[rule.alternative] = rule
    return [rule for line in lines.values() for rule in line.values()]
