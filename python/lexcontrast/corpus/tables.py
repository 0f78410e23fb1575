"""The text columns of delimited files and workbooks."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from lexcontrast.corpus.fields import Fields, columns_of, no_such_field, places_of
from lexcontrast.errors import InputError, warn
from lexcontrast.files.delimited import ROWS_SEARCHED_FOR_HEADER, header_separator
from lexcontrast.files.rows import Row, cell_at, fitting, is_error_cell, sheets_of


def starts_with_header(text: str, fields: Fields) -> bool:
    """Whether a file that is not named as a table is one."""
    lines = text.lstrip().splitlines()
    # Further down, a line of one word is more likely a heading in prose.
    return _names_any([line.strip('"') for line in lines[:1]], fields) or bool(
        header_separator(lines, lambda cells: len(cells) > 1 and _names_any(cells, fields))
    )


def table_texts(stream: IO[bytes], name: str, fields: Fields) -> Iterator[str]:
    """The cells of the columns `fields`, from every sheet that has them."""
    # The likely header of each sheet that lacks them.
    others: dict[str, list[str]] = {}
    is_found = False
    for title, rows in sheets_of(stream, name, None, lambda cells: _names_any(cells, fields)):
        where = f"{name}, sheet {title!r}" if title else name
        head = list(islice(rows, ROWS_SEARCHED_FOR_HEADER))
        if (at := _header_place(head, fields)) is None:
            if head:
                others[where] = max((list(filter(None, cells)) for _, cells in head), key=len)
            continue
        is_found = True
        header, body = head[at][1], chain(head[at + 1 :], rows)
        columns = columns_of(fields, header, where)
        # In a workbook no cell can slip into the next column.
        checked = body if title else _reaching(fitting(body, header, where), max(columns), where)
        for _, cells in checked:
            if cells != header:
                texts = [cell_at(cells, column) for column in columns]
                yield from (text for text in texts if not is_error_cell(text))
    for where, names in others.items():
        if not is_found:
            raise no_such_field(where, fields, names)
        warn(f"{where} has no column {fields[0]!r}, and is skipped.")


def _names_any(cells: list[str], fields: Fields) -> bool:
    return any(places_of(field, cells) for field in fields)


def _header_place(head: list[Row], fields: Fields) -> int | None:
    named = [sum(bool(places_of(field, cells)) for field in fields) for _, cells in head]
    if not any(named):
        return None
    at = named.index(max(named))
    # The title `Reviews` may stand above the header `id, reviews`.
    filled = [sum(map(bool, cells)) for _, cells in head[at : at + 2]]
    is_title = filled[0] == 1 < filled[-1] and named[at + 1] == named[at]
    return at + is_title


def _reaching(rows: Iterator[Row], column: int, where: str) -> Iterator[Row]:
    for row in rows:
        if len(row[1]) <= column:
            raise InputError(
                f"{where}, row {row[0]} ends before its text, which is cell {column + 1}. Put "
                "quotes around a cell that holds a line break, or remove the row."
            )
        yield row
