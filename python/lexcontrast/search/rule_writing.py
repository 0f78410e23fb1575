"""Rules as each engine reads them, within its limits, and as a sheet for people to review."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from lexcontrast.files import StrPath, write_text
from lexcontrast.files.rows import write_rows
from lexcontrast.progress import logger
from lexcontrast.search.analyzer import Term
from lexcontrast.search.rules import Choices, Reason, Rule, choices_of

RULE_FORMATS = ("solr", "solr-boosts", "elasticsearch", "querqy", "review")
WEIGHTED_FORMATS = ("solr-boosts", "querqy", "review")
FORMAT_BY_EXTENSION = {".json": "elasticsearch", ".csv": "review", ".tsv": "review"}

# SolrCloud keeps the file in ZooKeeper, whose nodes hold just under 2^20 bytes.
_MOST_BYTES = 1_000_000
_MOST_RULES_IN_A_SET = 10_000

# Lucene's SolrSynonymParser splits at `=>` and commas, and skips a line that starts with `#`.
_SOLR_SYNTAX = re.compile(r"[\\,#]|=(?=>)")
_QUERQY_SYNTAX = re.compile(r'[\\*#"]')
# These have no escape: a weight in Solr, and a field or a wildcard's match in Querqy.
_UNWRITABLE = {"solr-boosts": re.compile(r"\|"), "querqy": re.compile(r":|\$\d|=>")}
_SHEET_HEADER = ("word", "related", "relation", "count", "score", "reason", "weight", "way")


def write_rules(path: StrPath, rules: list[Rule], format: str) -> None:
    """Every rule works one way. A plain list would make all its terms equivalent to each other."""
    if format == "review":
        rows = list(_sheet_rows(rules))
        write_rows(path, [_SHEET_HEADER, *rows])
        logger.info("Wrote %s pairs.", f"{len(rows):,}")
        return
    rules = _writable(rules, format)
    spell = (
        _querqy_rule
        if format == "querqy"
        else partial(solr_rule, has_boosts=format == "solr-boosts")
    )
    lines = [spell(term, choices) for term, choices in choices_of(rules).items()]
    own = len({rule.term for rule in rules if rule.reason == Reason.OWN})
    lines = _within_limit(lines, own, format)
    with write_text(path) as stream:
        if format == "elasticsearch":
            body = {"synonyms_set": [{"synonyms": line} for line in lines]}
            json.dump(body, stream, ensure_ascii=False, indent=1)
        else:
            stream.writelines(f"{line}\n" for line in lines)
    logger.info("Wrote %s rules.", f"{len(lines):,}")


def _writable(rules: list[Rule], format: str) -> list[Rule]:
    sign = _UNWRITABLE.get(format)
    lost = {rule for rule in rules if sign and sign.search(" ".join(rule.term + rule.alternative))}
    if lost:
        example = min(map(str, lost))
        logger.warning(
            "The %s format cannot spell %d rules, such as %s", format, len(lost), example
        )
    return [rule for rule in rules if rule not in lost]


def _within_limit(lines: list[str], own: int, format: str) -> list[str]:
    """The first `own` lines are the user's, and stay."""
    sizes = accumulate(len(line.encode()) + 1 for line in lines)
    fitting = sum(size <= _MOST_BYTES for size in sizes)
    room = _MOST_RULES_IN_A_SET if format == "elasticsearch" else fitting
    if own > room:
        logger.warning(
            "Your own synonyms alone pass the engine's default limit. Raise it, or split the file."
        )
    if (cut := len(lines) - max(room, own)) > 0:
        logger.warning("Left out the %s least used rules, for the engine's limit.", f"{cut:,}")
    return lines[: max(room, own)]


def solr_rule(term: Term, choices: Choices, has_boosts: bool) -> str:
    def spelled(words: Term, weight: float = 1) -> str:
        boost = f"|{weight:g}" if has_boosts and weight != 1 else ""
        return _SOLR_SYNTAX.sub(r"\\\g<0>", " ".join(words)) + boost

    return f"{spelled(term)} => {', '.join(spelled(*choice) for choice in choices.items())}"


def _querqy_rule(term: Term, choices: Choices) -> str:
    """Querqy always keeps the shopper's term."""

    def spelled(words: Term) -> str:
        return _QUERQY_SYNTAX.sub(r"\\\g<0>", " ".join(words))

    synonyms = [
        f"  SYNONYM{'' if weight == 1 else f'({weight:g})'}: {spelled(words)}\n"
        for words, weight in choices.items()
        if words != term
    ]
    return f"{spelled(term)} =>\n{''.join(synonyms)}"


def _sheet_rows(rules: list[Rule]) -> Iterator[tuple[object, ...]]:
    """A row for each pair, so that one edit settles it."""
    waiting = {(rule.term, rule.alternative) for rule in rules}
    for rule in rules:
        if (rule.term, rule.alternative) not in waiting:
            continue
        way = "replaces" if rule.replaces else "one"
        if (reverse := (rule.alternative, rule.term)) in waiting:
            way = "both"
            waiting.remove(reverse)
        pair = " ".join(rule.term), " ".join(rule.alternative), "kin" if rule.is_weak else "synonym"
        yield *pair, rule.count, round(rule.score, 2), rule.reason.value, rule.weight, way
