"""Tables as people save them: delimited text or a workbook in, spreadsheet-safe CSV out."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, content_suffix, read_bytes, read_text, write_text

Row = tuple[int, list[str]]
Dialect = dict[str, Any]

MAX_CELL_CHARACTERS = 2**27
_SAMPLE_CHARACTERS = 2**16

# Rarest in ordinary text first, since the first wins a tie: `a;b;7,5` has three cells.
_DELIMITERS = "\t;,|"

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"(?!-[\d.]+$)'*\s*[=+\-@]")


def read_rows(path: StrPath, *, encoding: str | None = None) -> Iterator[Row]:
    """Stream the row number and stripped cells of every non-empty row.

    The file is separated by commas, semicolons, tabs, bars or spaces, or is an .xlsx workbook,
    of which the first sheet that holds anything is read.
    """
    for _, rows in read_sheets(path, encoding=encoding):
        if first := next(rows, None):
            yield first
            yield from rows
            return


def read_sheets(
    path: StrPath, *, encoding: str | None = None
) -> Iterator[tuple[str, Iterator[Row]]]:
    """The name and rows of each visible sheet. A text file is one sheet with no name."""
    if content_suffix(path) in (".xlsx", ".xlsm"):
        for name, rows in _workbook_sheets(path):
            yield name, _tidy(rows)
    else:
        yield "", _tidy(_text_rows(path, encoding))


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


def _tidy(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        cells = [
            cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
            for cell in map(str.strip, row)
        ]
        if any(cells):
            yield number, cells


def _text_rows(path: StrPath, encoding: str | None) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    with read_text(path, encoding) as stream:
        sample = stream.readlines(_SAMPLE_CHARACTERS)
        if any("\0" in line for line in sample):
            raise InputError(
                f"{path} is not a text table. Save it as UTF-8 CSV or as .xlsx, or name its "
                "encoding, such as encoding='utf-16' (--encoding)."
            )
        dialect = _find_dialect(sample, content_suffix(path))
        lines = chain(sample, stream)
        if dialect is None:
            yield from map(str.split, lines)
            return
        reader = _reader(lines, dialect)
        last_good_line = 0
        try:
            for row in reader:
                last_good_line = reader.line_num
                yield row
        except csv.Error as error:
            raise InputError(
                f"{path}, line {last_good_line + 1}: a quoted cell does not end properly "
                f'({error}). Close the quote, and write any quote inside a cell as "".'
            ) from error


def _find_dialect(sample: list[str], suffix: str) -> Dialect | None:
    """The dialect that gives most rows one width, or None for cells between spaces.

    csv.Sniffer is misled by a title above the header, and by rows of different lengths.
    """
    usual: Dialect = {"delimiter": "\t" if suffix == ".tsv" else ","}
    # Where all text is in quotes, as `write_rows` leaves it, there is no doubt.
    if _try_dialect(sample, usual | {"quoting": csv.QUOTE_NONNUMERIC})[1]:
        return usual
    dialects: list[Dialect] = [{"delimiter": delimiter} for delimiter in _DELIMITERS]
    if not _try_dialect(sample, {"delimiter": "\t"})[1]:
        # Tab-separated files are often written with no quoting: a quote is just a character.
        dialects.insert(0, {"delimiter": "\t", "quoting": csv.QUOTE_NONE})
    fits = [(fit, dialect) for dialect in dialects if (fit := _fit(sample, dialect))]
    if fits:
        return max(fits, key=itemgetter(0))[1]
    widths = {len(line.split()) for line in sample} - {0}
    is_one_column = len(widths) > 1 or any('"' in line for line in sample)
    return usual if suffix in (".csv", ".tsv") and is_one_column else None


def _fit(sample: list[str], dialect: Dialect) -> tuple[bool, float, int] | None:
    """Higher is better: sound quoting, the share of rows with one width, few quotes left over."""
    rows, is_sound = _try_dialect(sample, dialect)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    # A separator that most rows lack is punctuation. The slack is for title rows.
    if not widths or 3 * widths.total() < len(rows):
        return None
    quotes = sum(cell.count('"') for row in rows for cell in row)
    return is_sound, max(widths.values()) / len(rows), -quotes


def _try_dialect(sample: list[str], dialect: Dialect) -> tuple[list[list[str]], bool]:
    """The rows up to the first fault, and whether there was none."""
    rows: list[list[str]] = []
    try:
        rows.extend(filter(any, _reader(sample, dialect)))
    except (csv.Error, ValueError) as error:
        # The sample may stop in the middle of a long cell.
        return rows, "end of data" in str(error) and sum(map(len, sample)) >= _SAMPLE_CHARACTERS
    return rows, True


def _reader(lines: Iterable[str], dialect: Dialect) -> Any:
    return csv.reader(lines, strict=True, skipinitialspace=True, **dialect)


def _workbook_sheets(path: StrPath) -> list[tuple[str, list[list[str]]]]:
    import openpyxl

    with read_bytes(path) as stream:
        content = io.BytesIO(stream.read())
    sheets = []
    try:
        with warnings.catch_warnings():
            # They concern styles and validation rules, which are not read.
            warnings.simplefilter("ignore")
            workbook = openpyxl.load_workbook(content, read_only=True, data_only=True)
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs record a wrong size, which would hide rows.
                    sheet.reset_dimensions()
                    rows = sheet.iter_rows(values_only=True)
                    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
                    sheets.append((sheet.title, cells))
    # openpyxl passes on whatever its zip and XML readers raise.
    except Exception as error:
        raise InputError(
            f"{path} is not a readable .xlsx workbook ({error}). Save it again, or as CSV."
        ) from error
    return sheets
