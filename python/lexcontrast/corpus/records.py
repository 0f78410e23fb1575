"""The text fields of JSON, and of records and data frames in memory."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from numbers import Number
from typing import Any

import orjson

from lexcontrast.corpus.arrow import arrow_values, is_arrow
from lexcontrast.corpus.blocks import is_missing
from lexcontrast.corpus.fields import Fields, columns_of, no_such_field, not_records
from lexcontrast.errors import InputError
from lexcontrast.files import content_suffix, decode

_JSON_FORMS = "Give one JSON value a line, or one array in a .json file."


def json_texts(stream: io.BufferedReader, name: str, fields: Fields) -> Iterator[Any]:
    is_array = stream.peek().lstrip().startswith(b"[") and content_suffix(name) == ".json"
    return record_texts((_array_items if is_array else _line_values)(stream, name), fields, name)


def _line_values(stream: io.BufferedReader, name: str) -> Iterator[Any]:
    for number, line in enumerate(decode(stream, None), 1):
        try:
            yield None if line.isspace() else _parsed(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "a value is too large")
            raise InputError(f"{name}, line {number}: {cause}. {_JSON_FORMS}") from error


def _parsed(line: str) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        # Python writes a missing number as NaN, which only its own slower parser reads.
        return json.loads(line)


def _array_items(stream: io.BufferedReader, name: str) -> Iterator[Any]:
    import ijson

    count = 0
    try:
        for item in ijson.items(stream, "item"):
            count += 1
            yield item
    except ijson.JSONError as error:
        cause = error.args[0]
        if isinstance(cause, bytes):
            # The parser quotes the place, and that is not UTF-8 if the file is not.
            cause = cause.decode(errors="strict" if b"UTF8" in cause else "replace")
        raise InputError(
            f"{name}, after record {count:,}: {cause.splitlines()[0].rstrip('.')}. {_JSON_FORMS}"
        ) from error


def is_table(data: object) -> bool:
    return hasattr(data, "columns") or is_arrow(data)


def frame_texts(table: Any, fields: Fields, where: str) -> Iterator[Any]:
    """Of a data frame or an Arrow table, row by row."""
    if is_arrow(table):
        return field_texts(arrow_values(table, fields, where))
    names = list(table.columns)
    places = columns_of(fields, names, where)
    # Only by its place can pandas tell two columns of one name apart.
    columns = [table.iloc[:, at] if hasattr(table, "iloc") else table[names[at]] for at in places]
    return field_texts(chain.from_iterable(zip(*columns, strict=True)))


def field_texts(values: Iterable[Any]) -> Iterator[Any]:
    """A title such as 1984 comes as a number."""
    for value in values:
        is_number = type(value) is not str and isinstance(value, Number) and not is_missing(value)
        yield str(value) if is_number else value


def record_texts(records: Iterable[Any], fields: Fields, source: str) -> Iterator[Any]:
    """Each record's `fields`. With no fields, the items must be texts or lists of tokens."""
    return (
        field_texts(_field_values(records, fields, source)) if fields else _plain(records, source)
    )


def _plain(items: Iterable[Any], source: str) -> Iterator[Any]:
    for number, item in enumerate(items, 1):
        if isinstance(item, dict):
            raise no_such_field(f"{source}, record {number},", (), item)
        yield item


def _field_values(records: Iterable[Any], fields: Fields, source: str) -> Iterator[Any]:
    # A record may leave out a field that it has no text for, but some record must have it.
    unseen, names = set(fields), None
    for number, record in enumerate(records, 1):
        if type(record) is not dict and not isinstance(record, Mapping):
            if is_missing(record):
                continue
            if is_table(record):
                yield from frame_texts(record, fields, source)
                unseen.clear()
                continue
            record = _as_mapping(record, f"Item {number:,} of {source}", fields)
        present = [field for field in fields if field in record]
        if not present:
            raise no_such_field(f"{source}, record {number},", fields, record)
        if unseen:
            unseen, names = unseen.difference(present), list(record)
        for field in present:
            yield record[field]
    if unseen and names:
        raise no_such_field(source, sorted(unseen), names)


def _as_mapping(record: Any, where: str, fields: Fields) -> Mapping[str, Any]:
    """A named tuple, or a row from a database or a data frame."""
    if hasattr(record, "_asdict"):
        return record._asdict()
    if hasattr(record, "keys"):
        return dict(record)
    raise not_records(where, fields)
