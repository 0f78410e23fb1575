"""The text column of tables, JSON Lines and records in memory."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from lexcontrast.errors import InputError
from lexcontrast.files import content_suffix, read_text
from lexcontrast.files.rows import read_rows

# Spreadsheets often have a title or a note above the header.
_ROWS_SEARCHED_FOR_HEADER = 20


def _no_such_field(where: str, field: str | None, names: Iterable[object]) -> InputError:
    problem = f"has no field {field!r}" if field else "holds records, not plain text"
    return InputError(
        f"{where} {problem}. Set text_field (--text-field) to the one with the text: "
        f"{', '.join(f'{name!r:.30}' for name in islice(names, 20))}."
    )


def table_texts(path: Path, field: str | None, encoding: str | None) -> Iterator[str]:
    rows = read_rows(path, encoding=encoding)
    likely_header: list[str] = []
    for _, cells in islice(rows, _ROWS_SEARCHED_FOR_HEADER):
        names = [cell.casefold() for cell in cells]
        if field and field.casefold() in names:
            column = cells.index(field) if field in cells else names.index(field.casefold())
            yield from (row[column] for _, row in rows if column < len(row))
            return
        likely_header = max(likely_header, list(filter(None, cells)), key=len)
    raise _no_such_field(str(path), field, likely_header)


def json_texts(path: Path, field: str | None, encoding: str | None) -> Iterator[Any]:
    def parsed(text: str, first_line: int) -> Any:
        try:
            return None if text.isspace() else orjson.loads(text)
        except orjson.JSONDecodeError as error:
            line = first_line + text[: error.pos].rstrip().count("\n")
            raise InputError(
                f"{path}, line {line}: {error.msg}. Give one JSON value a line, or one array in "
                "a .json file."
            ) from error

    def records() -> Iterator[Any]:
        with read_text(path, encoding) as lines:
            for number, line in enumerate(lines, 1):
                if line.lstrip().startswith("[") and content_suffix(path) == ".json":
                    yield from parsed(line + lines.read(), number)
                else:
                    yield parsed(line, number)

    return record_texts(records(), field, str(path))


def record_texts(records: Iterable[Any], field: str | None, source: str) -> Iterator[Any]:
    """Each record's `field`. Items that are not records pass through."""
    for number, record in enumerate(records, 1):
        if not isinstance(record, Mapping):
            yield record
        elif field in record:
            yield record[field]
        else:
            raise _no_such_field(f"{source}, record {number},", field, record)


def frame_texts(frame: Any, field: str | None) -> Iterable[Any]:
    if field not in frame.columns:
        raise _no_such_field("The data frame", field, frame.columns)
    return frame[field]
