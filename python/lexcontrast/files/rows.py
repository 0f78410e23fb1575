"""Tables as people save them: delimited text or a workbook in, spreadsheet-safe CSV out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from lexcontrast.errors import InputError
from lexcontrast.files import (
    StrPath,
    content_suffix,
    decode,
    delimited,
    naming_read_faults,
    read_bytes,
    workbooks,
    write_text,
)
from lexcontrast.files.delimited import HeaderTest
from lexcontrast.files.streams import on_disk

Row = tuple[int, list[str]]
Sheet = tuple[str, Iterator[Row]]

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"(?!-[\d.]+$)'*\s*[=+\-@]")
# Excel's, in any of its languages, and LibreOffice's.
_ERROR = re.compile(r"#(N/[ABD]|NV|\u041d/\u0414|[¡¿]?[^\W\da-z][^\Wa-z]*+(/0)?[!?])|Err:\d{3}")


def read_rows(
    path: StrPath, *, encoding: str | None = None, is_header: HeaderTest | None = None
) -> Iterator[Row]:
    """The rows of the first sheet that holds anything."""
    for _, rows in read_sheets(path, encoding=encoding, is_header=is_header):
        if first := next(rows, None):
            yield first
            yield from rows
            return


def read_sheets(
    path: StrPath,
    *,
    encoding: str | None = None,
    is_header: HeaderTest | None = None,
    separator: str | None = None,
) -> Iterator[Sheet]:
    """The name of each visible sheet, and the number and stripped cells of its non-empty rows.

    A text file is one sheet with no name. Its separator is the one given, or that of Excel's
    `sep=` line, or the one under which a row passes `is_header`, or the tab of a .tsv file.
    Failing all those, it is the one that gives most rows the same width.
    """
    with read_bytes(path) as stream:
        yield from sheets_of(stream, str(path), encoding, is_header, separator)


def sheets_of(
    stream: IO[bytes],
    name: str,
    encoding: str | None = None,
    is_header: HeaderTest | None = None,
    separator: str | None = None,
) -> Iterator[Sheet]:
    """`read_sheets` for a file that is open and decompressed."""
    suffix = content_suffix(name)

    def text_rows() -> Iterator[Row]:
        with naming_read_faults(name, encoding):
            yield from delimited.numbered_rows(text, name, suffix, is_header, separator)

    if suffix in workbooks.SUFFIXES:
        with on_disk(stream) as file:
            for title, rows in workbooks.sheets(file, name):
                yield title, _tidy(rows)
    else:
        with decode(stream, encoding) as text:
            yield "", _tidy(text_rows())


def fitting(rows: Iterable[Row], header: list[str], where: str) -> Iterator[Row]:
    """The rows below a header. One with too many cells is an error, and the header is dropped
    where it comes again, as it does in tables that were joined end to end.
    """
    width = 0
    for row in rows:
        number, cells = row
        # Some programs end each row but the header with a separator.
        width = width or max(len(header), len(cells))
        if len(cells) > len(header) and (len(cells) > width or any(cells[len(header) :])):
            raise InputError(
                f"{where}, row {number} has {len(cells)} cells, but the header has {len(header)}. "
                "Put quotes around a cell that holds the separator, or name every column."
            )
        if cells != header:
            yield row


def is_error_cell(cell: str) -> bool:
    """Whether it is what a spreadsheet shows for a formula that failed, such as `#VALUE!`."""
    return cell.startswith(("#", "Err:")) and bool(_ERROR.fullmatch(cell))


def cell_at(cells: Sequence[str], column: int | None) -> str:
    """Empty past the row's end, since programs leave out a row's last empty cells."""
    return cells[column] if column is not None and column < len(cells) else ""


def write_rows(path: StrPath, rows: Iterable[Iterable[object]]) -> None:
    """Write CSV (tab-separated for `.tsv`) in which no cell can run as a formula."""
    table = io.StringIO()
    delimiter = "\t" if content_suffix(path) == ".tsv" else ","
    writer = csv.writer(
        table, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    text = table.getvalue()
    with write_text(path) as stream:
        # Excel reads UTF-8 only after a byte-order mark.
        stream.write(text if text.isascii() else f"\ufeff{text}")


def _tidy(rows: Iterable[Row]) -> Iterator[Row]:
    for number, row in rows:
        cells = [
            cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
            for cell in map(str.strip, row)
        ]
        if any(cells):
            yield number, cells
