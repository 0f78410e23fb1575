"""Rules as each engine reads them, within its limits, and as a sheet for people to review."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, content_suffix, read_text, write_text
from lexcontrast.files.rows import cell_at, read_rows, write_rows
from lexcontrast.lexicon.pair_files.solr import rule_sides
from lexcontrast.progress import logger
from lexcontrast.search.analyzer import Analyzer, Term
from lexcontrast.search.collection import number_in, only_utf8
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
_QUERQY_SYNONYM = re.compile(r"synonym\s*(?:\(([\d.]+)\))?\s*:(.+)", re.IGNORECASE)
_SHEET_HEADER = ("word", "related", "relation", "count", "score", "reason", "weight", "replaces")


def write_rules(path: StrPath, rules: list[Rule], format: str) -> None:
    """Every rule works one way. A plain list would make all its terms equivalent to each other."""
    if format == "review":
        write_rows(path, [_SHEET_HEADER, *map(_sheet_row, rules)])
        logger.info("Wrote %s pairs.", f"{len(rules):,}")
        return
    if sign := _UNWRITABLE.get(format):
        if lost := {rule for rule in rules if sign.search(" ".join(rule.term + rule.alternative))}:
            logger.warning(
                "The %s format cannot spell %d rules, such as %s",
                format,
                len(lost),
                min(map(str, lost)),
            )
        rules = [rule for rule in rules if rule not in lost]
    lines = [
        _querqy_rule(term, choices)
        if format == "querqy"
        else solr_rule(term, choices, format == "solr-boosts")
        for term, choices in choices_of(rules).items()
    ]
    if format == "elasticsearch":
        room = _MOST_RULES_IN_A_SET
    else:
        room = sum(
            size <= _MOST_BYTES for size in accumulate(len(line.encode()) + 1 for line in lines)
        )
    own = len({rule.term for rule in rules if rule.reason == Reason.OWN})
    if own > room:
        logger.warning(
            "Your own synonyms alone pass the engine's default limit. Raise it, or split the file."
        )
    kept = lines[: max(room, own)]
    with write_text(path) as stream:
        if format == "elasticsearch":
            json.dump(
                {"synonyms_set": [{"synonyms": line} for line in kept]},
                stream,
                ensure_ascii=False,
                indent=1,
            )
        else:
            stream.writelines(f"{line}\n" for line in kept)
    logger.info("Wrote %s rules.", f"{len(kept):,}")
    if len(kept) < len(lines):
        logger.warning(
            "Left out the %s least used rules, to keep within the engine's limit.",
            f"{len(lines) - len(kept):,}",
        )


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


def _sheet_row(rule: Rule) -> tuple[object, ...]:
    pair = " ".join(rule.term), " ".join(rule.alternative), "kin" if rule.is_weak else "synonym"
    return (
        *pair,
        rule.count,
        round(rule.score, 2),
        rule.reason.value,
        rule.weight,
        "yes" * rule.replaces,
    )


class _Line(NamedTuple):
    place: str
    terms: Iterable[str]
    choices: dict[str, float]


def read_rules(path: StrPath, analyzer: Analyzer) -> dict[Term, dict[Term, float]]:
    """Anyone's rules, in any format that `write_rules` knows."""
    readers: dict[str | None, Callable[[StrPath], Iterator[_Line]]] = {
        "elasticsearch": _read_synonyms_set,
        "review": _read_sheet,
    }
    suffix = content_suffix(path).replace(".xlsx", ".csv")
    rules: dict[Term, dict[Term, float]] = {}
    with only_utf8(path):
        for place, terms, choices in readers.get(FORMAT_BY_EXTENSION.get(suffix), _read_lines)(
            path
        ):
            split = {text: analyzer.split(text) for text in [*terms, *choices]}
            if empty := [text for text, words in split.items() if not words]:
                raise InputError(
                    f"{place}: the engine's tokenizer leaves nothing of {empty[0]!r}, so the "
                    "engine would refuse the whole file. Remove that term."
                )
            for text in terms:
                rules.setdefault(split[text], {}).update((split[c], w) for c, w in choices.items())
    return rules


def _read_lines(path: StrPath) -> Iterator[_Line]:
    with read_text(path) as stream:
        lines = [(f"{path}, line {number}", line.strip()) for number, line in enumerate(stream, 1)]
    lines = [(place, line) for place, line in lines if line and not line.startswith("#")]
    if any("\0" in line for _, line in lines):
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    is_querqy = any(line.endswith("=>") for _, line in lines[:1]) and len(lines) > 1
    return _read_querqy(lines) if is_querqy else _read_solr(lines)


def _read_solr(lines: Iterable[tuple[str, str]]) -> Iterator[_Line]:
    for place, line in lines:
        if sides := rule_sides(place, line):
            yield _Line(place, sides[0], sides[-1])


def _read_querqy(lines: list[tuple[str, str]]) -> Iterator[_Line]:
    for place, line in lines:
        if line.endswith("=>") and not re.search(r'(?<!\\)[*"]', line):
            term = line.removesuffix("=>")
        elif found := _QUERQY_SYNONYM.fullmatch(line):
            yield _Line(place, [term], {term: 1, found[2]: number_in(found[1] or "1") or 0})
        elif not line.startswith("@"):
            raise InputError(
                f"{place}: of Querqy's rules, only plain inputs and SYNONYM can be tried."
            )


def _read_synonyms_set(path: StrPath) -> Iterator[_Line]:
    with read_text(path) as stream:
        text = stream.read()
    try:
        rules = json.loads(text)["synonyms_set"]
        lines = [
            rule["synonyms"].strip() for rule in (rules if isinstance(rules, list) else [rules])
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f'{path} is not a synonyms set: {{"synonyms_set": [{{"synonyms": "a, b"}}]}}.'
        ) from error
    return _read_solr((f"{path}, rule {number}", line) for number, line in enumerate(lines, 1))


def _read_sheet(path: StrPath) -> Iterator[_Line]:
    rows = read_rows(path, is_header=lambda cells: "related" in cells)
    header = [cell.lower() for cell in next(rows, (0, []))[1]]
    if not {"word", "related", "relation"} <= set(header):
        raise InputError(
            f"{path} is not a review sheet, whose columns begin word, related, relation."
        )
    for number, cells in rows:
        row = {name: cell_at(cells, column) for column, name in enumerate(header)}
        if row["relation"].lower() in ("synonym", "kin"):
            place, weight = (
                f"{path}, row {number}",
                number_in(row.get("weight", "").replace(",", ".") or "1"),
            )
            if weight is None:
                raise InputError(f"{place}: the weight must be a number.")
            kept = {} if row.get("replaces") else {row["word"]: 1.0}
            yield _Line(place, [row["word"]], kept | {row["related"]: weight})
            if "reason" not in row:
                # A lexicon's pairs work both ways.
                yield _Line(place, [row["related"]], {row["related"]: 1, row["word"]: weight})
