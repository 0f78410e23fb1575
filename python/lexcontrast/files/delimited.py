"""Cells between commas, semicolons, tabs, bars or spaces, and how to tell which."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import IO, Any

from lexcontrast.errors import InputError

Dialect = dict[str, Any]
HeaderTest = Callable[[list[str]], bool]

MAX_CELL_CHARACTERS = 2**27
# Spreadsheets often have a title or a note above the header.
ROWS_SEARCHED_FOR_HEADER = 20
_SAMPLE_CHARACTERS = 2**16

# Rarest in ordinary text first, since the first wins a tie: `a;b;7,5` has three cells.
_SEPARATORS = "\t;,|"
# For a table of one column. It is a noncharacter, which no text holds.
_NO_SEPARATOR = "\uffff"
_EXCELS_SEPARATOR_LINE = re.compile(r'"?sep=([^"\w\n])"?\s*', re.IGNORECASE)


def numbered_rows(
    text: IO[str], name: str, suffix: str, is_header: HeaderTest | None, separator: str | None
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number that a spreadsheet would show for it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    sample = text.readlines(_SAMPLE_CHARACTERS)
    if any("\0" in line for line in sample):
        raise InputError(
            f"{name} is not a text table. Save it as UTF-8 CSV or as .xlsx, or name its "
            "encoding, such as encoding='utf-16' (--encoding)."
        )
    if sample and (stated := _EXCELS_SEPARATOR_LINE.fullmatch(sample[0])):
        separator, sample[0] = separator or stated[1], "\n"
    if is_header and not separator:
        separator = header_separator(sample, is_header)
    if not separator and suffix == ".tsv" and any("\t" in line for line in sample):
        separator = "\t"
    dialect = _dialect(sample, separator, suffix) if separator else _even_dialect(sample, suffix)
    lines = chain(sample, text)
    if dialect is None:
        yield from enumerate(map(str.split, lines), 1)
        return
    reader = _reader(lines, dialect)
    last_good_line = 0
    try:
        for row in enumerate(reader, 1):
            last_good_line = reader.line_num
            yield row
    except csv.Error as error:
        raise InputError(
            f"{name}, line {last_good_line + 1}: a quoted cell does not end properly. "
            'Close the quote, and write any quote inside a cell as "".'
        ) from error


def header_separator(lines: Iterable[str], is_header: HeaderTest) -> str | None:
    """The separator under which one of the first lines is the header."""
    found = None
    for line in islice(filter(str.strip, lines), ROWS_SEARCHED_FOR_HEADER):
        splits = [(next(csv.reader([line], **_spaced(each))), each) for each in _SEPARATORS]
        headers = [(cells, each) for cells, each in splits if is_header([*map(str.strip, cells)])]
        if not headers:
            if found:
                break
            continue
        cells, separator = max(headers, key=lambda header: len(header[0]))
        if len(cells) > 1:
            return separator
        # One column, unless this is a title and the next line is the header.
        found = _NO_SEPARATOR
    return found


def _dialect(sample: list[str], separator: str, suffix: str) -> Dialect:
    # Tab-separated files are often written with no quoting: a quote is just a character.
    may_be_bare = separator == "\t" or (separator == _NO_SEPARATOR and suffix != ".csv")
    if may_be_bare and _has_stray_quote("".join(sample), separator):
        return _spaced(separator) | {"quoting": csv.QUOTE_NONE}
    return _spaced(separator)


def _has_stray_quote(text: str, separator: str) -> bool:
    """Whether some quote is not where a program that quotes its cells would have put it."""
    # The sample may stop in the middle of a long cell.
    cut = r"|\Z" if len(text) >= _SAMPLE_CHARACTERS else ""
    quoted_cell = rf'(?<![^{separator}\n]) *+"(?:[^"]++|"")*+(?:"(?![^{separator}\n]){cut})'
    return '"' in re.sub(quoted_cell, "", text)


def _even_dialect(sample: list[str], suffix: str) -> Dialect | None:
    """With no header to go by: what gives most rows one width, or None for cells between spaces.

    csv.Sniffer is misled by a title, and by rows of different lengths.
    """
    usual = _spaced("\t" if suffix == ".tsv" else ",")
    # Where all text is in quotes, as `write_rows` leaves it, there is no doubt.
    if _try_dialect(sample, usual | {"quoting": csv.QUOTE_NONNUMERIC})[1]:
        return usual
    dialects = [_dialect(sample, separator, suffix) for separator in _SEPARATORS]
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


def _spaced(separator: str) -> Dialect:
    return {"delimiter": separator, "skipinitialspace": True}


def _reader(lines: Iterable[str], dialect: Dialect) -> Any:
    return csv.reader(lines, strict=True, **dialect)
