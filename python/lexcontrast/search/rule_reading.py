"""Anyone's rules, in any format that can be exported, as the engine would take them."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, content_suffix, read_text
from lexcontrast.files.rows import cell_at, read_rows
from lexcontrast.lexicon.pair_files.solr import rule_sides
from lexcontrast.search.analyzer import Analyzer, Term
from lexcontrast.search.collection import number_in, only_utf8
from lexcontrast.search.rule_writing import FORMAT_BY_EXTENSION

_QUERQY_SYNONYM = re.compile(r"synonym\s*(?:\(([\d.]+)\))?\s*:(.+)", re.IGNORECASE)


class _Line(NamedTuple):
    place: str
    terms: Iterable[str]
    choices: dict[str, float]


def read_rules(path: StrPath, analyzer: Analyzer) -> dict[Term, dict[Term, float]]:
    format = FORMAT_BY_EXTENSION.get(content_suffix(path).replace(".xlsx", ".csv"), "")
    read = {"elasticsearch": _read_synonyms_set, "review": _read_sheet}.get(format, _read_lines)
    rules: dict[Term, dict[Term, float]] = {}
    with only_utf8(path):
        for place, terms, choices in read(path):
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
        rules = rules if isinstance(rules, list) else [rules]
        lines = [rule["synonyms"].strip() for rule in rules]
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
            place = f"{path}, row {number}"
            weight = number_in(row.get("weight", "").replace(",", ".") or "1")
            if weight is None:
                raise InputError(f"{place}: the weight must be a number.")
            kept = {} if row.get("way") == "replaces" else {row["word"]: 1.0}
            yield _Line(place, [row["word"]], kept | {row["related"]: weight})
            if row.get("way", "both") == "both":
                yield _Line(place, [row["related"]], {row["related"]: 1, row["word"]: weight})
