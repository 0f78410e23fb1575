"""Pairs kept as JSON, in the shapes that thesauri, pandas and search engines write."""

import json
from collections.abc import Iterator
from typing import Any

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.files.rows import Row
from lexcontrast.lexicon.links import Kind
from lexcontrast.lexicon.pair_files import solr
from lexcontrast.lexicon.pair_files.headings import (
    Role,
    is_technical,
    listed_relation,
    role_of,
)
from lexcontrast.lexicon.pair_files.sheet import PAIR_HEADER, Sheet

_EXPECTED = (
    'Expected {"wet": ["dry"]}, {"wet": {"antonyms": ["dry"]}}, {"antonyms": [["wet", "dry"]]}, '
    "or records with the keys word, related and relation."
)


def read_json(path: StrPath, text: str, relation: Kind | None) -> list[Sheet]:
    """One JSON document, or one a line. `relation` is the caller's."""
    try:
        try:
            document = json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            document = [json.loads(line) for line in text.split("\n") if line.strip()]
        return list(_sheets(str(path), document, relation))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON ({error}). {_EXPECTED}") from error


def _sheets(path: str, value: Any, relation: Kind | None) -> Iterator[Sheet]:
    if isinstance(value, dict):
        yield from _of_object(path, value, relation)
    elif not isinstance(value, list):
        raise InputError(f"{path} holds no pairs in a known shape. {_EXPECTED}")
    elif all(isinstance(item, dict) for item in value):
        yield from _of_records(path, value, relation)
    elif _are_terms(value):
        rules = (solr.rule_pairs(f"{path}, entry {n}", rule) for n, rule in enumerate(value, 1))
        yield _of_pairs(rules, relation)
    elif not all(isinstance(item, list) for item in value):
        raise InputError(f"{path} mixes entries of several shapes. {_EXPECTED}")
    else:
        rows = [(n, [_cell(path, cell) for cell in item]) for n, item in enumerate(value, 1)]
        yield Sheet(rows, relation=relation, unit="entry", has_groups=True)


def _of_object(path: str, value: dict[str, Any], relation: Kind | None) -> Iterator[Sheet]:
    nested = {key: part for key, part in value.items() if isinstance(part, list | dict)}
    if "synonymMappings" in nested or "managedMap" in nested:
        # Solr's managed resources.
        yield from _sheets(
            path, nested.get("synonymMappings", nested.get("managedMap")), Kind.SYNONYM
        )
    elif any(role_of(key) == Role.WORD for key in value) and any(map(is_technical, value)):
        yield from _of_records(path, [value], relation)
    elif any(map(is_technical, nested)) and all(listed_relation(key) is not None for key in nested):
        for key, part in nested.items():
            yield from _sheets(path, part, listed_relation(key))
    elif len(nested) == 1 and _is_nested(only := next(iter(nested.values()))):
        yield from _sheets(path, only, relation)
    elif all(isinstance(part, dict) for part in value.values()):
        yield from _of_records(
            path, [part | {"word": key} for key, part in value.items()], relation
        )
    elif all(_are_terms(part) or isinstance(part, str | None) for part in value.values()):
        rows = [(n, [key, _cell(path, value[key])]) for n, key in enumerate(value, 1) if value[key]]
        yield Sheet([PAIR_HEADER, *rows], relation=relation, unit="entry")
    else:
        raise InputError(f"{path} holds no pairs in a known shape. {_EXPECTED}")


def _of_records(path: str, records: list[dict[str, Any]], relation: Kind | None) -> Iterator[Sheet]:
    keys = list(dict.fromkeys(key for record in records for key in record))
    if "synonyms" in keys and not any(role_of(key) == Role.WORD for key in keys):
        yield _of_pairs(
            (_group(f"{path}, entry {n}", r) for n, r in enumerate(records, 1)), Kind.SYNONYM
        )
        return
    # Of the keys that say nothing about a pair, some may hold anything.
    keys = [key for key in keys if role_of(key) != Role.NOTE]
    if len(keys) * len(records) > 100 * sum(map(len, records)):
        raise InputError(f"{path}: its records have few keys in common. {_EXPECTED}")
    rows: list[Row] = [
        (n, [_cell(path, record.get(key)) for key in keys]) for n, record in enumerate(records, 1)
    ]
    yield Sheet([(0, keys), *rows], relation=relation, unit="entry", has_header=True)


def _group(place: str, record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A rule of Elasticsearch's synonyms sets, or of Algolia or Typesense."""
    terms, head = record.get("synonyms"), record.get("input") or record.get("root")
    if isinstance(terms, str):
        return solr.rule_pairs(place, terms)
    if not isinstance(terms, list) or not _are_terms([*terms, head or ""]):
        raise InputError(f"{place}: it has no list of synonyms. {_EXPECTED}")
    return solr.group_pairs(place, [head], terms) if head else solr.group_pairs(place, terms)


def _of_pairs(entries: Iterator[Iterator[tuple[str, str]]], relation: Kind | None) -> Sheet:
    rows = [(n, list(pair)) for n, pairs in enumerate(entries, 1) for pair in pairs]
    return Sheet([PAIR_HEADER, *rows], relation=relation, unit="entry")


def _cell(path: str, value: Any) -> str:
    if _are_terms(value):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list | dict):
        raise InputError(
            f"{path}: {value!r:.40} is neither a word nor a list of words. {_EXPECTED}"
        )
    return "" if value is None else str(value).strip()


def _are_terms(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _is_nested(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, list | dict) for item in value)
