"""Telling a file's format, and reading it into sheets."""

import re
from pathlib import Path

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, content_suffix, read_text, workbooks
from lexcontrast.files.rows import read_sheets
from lexcontrast.lexicon.links import Kind
from lexcontrast.lexicon.pair_files import solr
from lexcontrast.lexicon.pair_files.headings import listed_relation, names_a_pair
from lexcontrast.lexicon.pair_files.json_sheets import read_json
from lexcontrast.lexicon.pair_files.layout import is_plain_list
from lexcontrast.lexicon.pair_files.sheet import PAIR_HEADER, Sheet
from lexcontrast.lexicon.pair_files.terms import ARROW

_EXPECTED = (
    "Expected a table with the columns word, related and relation (CSV, TSV or .xlsx), "
    "Solr's synonym rules, or JSON."
)
_FOREIGN_SUFFIXES = re.compile(
    r"\.(xml|rdf|owl|ttl|nt|obo|tbx|html?|ya?ml|toml|ini|py|pl|sql|pdf|docx?|rtf|xlsb?|od[st]|"
    r"numbers|parquet|arrow|feather|pkl|pickle|db|sqlite3?|zip|npz|safetensors)"
)
_FOREIGN_OPENINGS = {
    "a MyThes thesaurus": r"\A[\w-]+\n[^|\n]+\|\d+\n[^|\n]*\|",
    "XML or HTML": r"\A\s*<[?!\w][^>]*>\s*<",
    "RDF": r"^@prefix ",
    "WordNet's Prolog": r"^s\(\d+,\d+,'",
    "YAML": r"^\S[^\n]*:\n\s*- \S",
    "a wordnet's tab file, which Lexicon.omw reads": r"^\d{8}-[nvars]\t",
}
_OPENING = 4096
_JSON = re.compile(r"""\s*(\{\s*"|\[\s*["\[{])""")
# What may follow a line's head word. A colon between digits, as in `16:9`, is part of a word.
_MARK = re.compile(
    rf"{ARROW}|[\t,;|=\uff0c\uff1a\uff1b、]|[\u2013\u2014]+|\s(?:-+|/|vs\.?|<>)\s|(?<!\d):|:(?!\d)"
)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")
_TABLE_MARKS = "\t;|"


def read_pair_sheets(path: StrPath, encoding: str | None, relation: Kind | None) -> list[Sheet]:
    """`relation` is the caller's, for the pairs that the file gives none."""
    suffix = content_suffix(path)
    if suffix in workbooks.SUFFIXES:
        return _tables(path, encoding, relation)
    if _FOREIGN_SUFFIXES.fullmatch(suffix):
        raise InputError(f"{path}: pairs are not read from {suffix} files. {_EXPECTED}")
    with read_text(path, encoding) as stream:
        text = stream.read()
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text):
        return read_json(path, text, relation)
    for name, opening in _FOREIGN_OPENINGS.items():
        if re.search(opening, text[:_OPENING], re.MULTILINE):
            raise InputError(f"{path} looks like {name}. {_EXPECTED}")
    if "\0" in text:
        return _tables(path, encoding, relation)
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    return _of_lines(path, lines, encoding, relation)


def _of_lines(
    path: StrPath, lines: list[tuple[int, str]], encoding: str | None, relation: Kind | None
) -> list[Sheet]:
    written = [line.strip(" ") for _, line in lines if not line.lstrip().startswith("#")]
    if _are_solr_rules(path, written, relation):
        rows = [
            (number, list(pair))
            for number, line in lines
            for pair in solr.rule_pairs(f"{path}, line {number}", line)
        ]
        return [Sheet([PAIR_HEADER, *rows], relation=Kind.SYNONYM, unit="line")]
    mark = _first_mark(written)
    if mark is None or mark in (",", *_TABLE_MARKS):
        return _tables(path, encoding, relation, mark)
    cells = re.compile(rf"{re.escape(mark)}|[\uff0c、;|\t]|(?<!\d),|,(?!\d)")
    rows = [(number, [cell.strip() for cell in cells.split(_bare(line))]) for number, line in lines]
    return [Sheet(rows, relation=relation, unit="line")]


def _bare(line: str) -> str:
    """Without a bullet or a number before it, and without brackets around its list."""
    return re.sub(r"\[([^][]*)\]\s*$", r"\1", _BULLET.sub("", line))


def _are_solr_rules(path: StrPath, lines: list[str], relation: Kind | None) -> bool:
    """Such a file does not say that it holds synonyms: the caller, its name or its syntax must."""
    name = Path(path).name.lower()
    if relation not in (None, Kind.SYNONYM) or (relation is None and "antonym" in name):
        return False
    mappings = [line for line in lines if "=>" in line]
    has_commas = any("," in line for line in lines)
    is_synonyms = relation is not None or "synonym" in name
    if not mappings and (content_suffix(path) in (".csv", ".tsv") or _first_mark(lines) != ","):
        return False
    rows = [(n, [cell.strip() for cell in re.split(",|=>", line)]) for n, line in enumerate(lines)]
    return (is_synonyms or bool(mappings and has_commas)) and is_plain_list(rows)


def _first_mark(lines: list[str]) -> str | None:
    """The mark that follows the first word in every line that has one, if most lines do."""
    if any(line.startswith(('"', "sep=")) for line in lines):
        return None
    if all("\t" in line for line in lines):
        return "\t"
    # The first line may be a title, with marks of its own.
    marks = [found[0] for line in lines[len(lines) > 2 :] if (found := _MARK.search(line))]
    return marks[0] if len(set(marks)) == 1 and 2 * len(marks) >= len(lines) else None


def _tables(
    path: StrPath, encoding: str | None, relation: Kind | None, separator: str | None = None
) -> list[Sheet]:
    sheets = read_sheets(path, encoding=encoding, is_header=names_a_pair, separator=separator)
    return [
        Sheet(list(rows), name, relation if (named := listed_relation(name)) is None else named)
        for name, rows in sheets
    ]
