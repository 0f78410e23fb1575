"""A user's own table of word pairs, each with a rating or a label."""

import re
from collections import Counter
from itertools import dropwhile, takewhile
from typing import Literal

from lexcontrast.errors import InputError
from lexcontrast.evaluation.items import LabelledPair, RatedPair
from lexcontrast.files import StrPath
from lexcontrast.files.rows import Row, cell_at, read_rows
from lexcontrast.lexicon.table_layout import relation_named
from lexcontrast.progress import logger
from lexcontrast.words.tokenizer import fold

_Kind = Literal["rating", "label", "word"]

_NUMBER = re.compile(r"[-+\u2212]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?\s?%?")
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_VALUE_HEADING = re.compile(
    r"((human|mean|gold|average)[ _]?)?(score|rating|similarity|sim|relatedness|relation|label)s?"
    r"|simlex999"
)
_WORD_HEADING = re.compile(r"(word|term|w)[ _]?[12ab]?|related|first|second")
_INDEX_HEADING = re.compile(r"|#|id|no\.?|nr\.?|index|row|pair([ _]?id)?")
_NO_VALUE = re.compile(r"|-|\?|n/?a|nan|null|none|-?inf(inity)?|.*!")
_SHAPE = "Each row needs two words, then a number or 'synonym' or 'antonym'."


def read_pairs(
    path: StrPath, *, column: str | int | None = None, encoding: str | None = None
) -> list[RatedPair] | list[LabelledPair]:
    """Read rated or labelled pairs. `column` is the values' heading, or number counted from 1."""
    rows = list(read_rows(path, encoding=encoding))
    comments = list(takewhile(lambda row: row[1][0].startswith("#"), rows))
    kinds = _column_kinds(rows[len(comments) :])
    body = list(dropwhile(lambda row: not _is_data(row[1], kinds), rows[len(comments) :]))
    if not body:
        raise InputError(f"{path} holds no rated or labelled pairs. {_SHAPE}")
    above = rows[: len(rows) - len(body)]
    header = _header(path, above, kinds)
    value_at = _value_column(path, header, kinds, column)
    word_at = _word_columns(header, kinds)
    # Joined files repeat their header.
    body = [row for row in body if not above or row[1] != above[-1][1]]
    while len(body) > 1 and not all(cell_at(body[-1][1], at) for at in word_at):
        logger.info("%s, row %d is read as a total or a note, not as a pair: %s", path, *body.pop())

    for number, cells in body:
        words, value = [cell_at(cells, at) for at in word_at], cell_at(cells, value_at)
        if not all(words) or _kind(value) != kinds[value_at]:
            raise _row_error(path, number, [*words, value])
        if _kind(cell_at(cells, value_at + 1)) == "rating" != kinds.get(value_at + 1):
            raise InputError(
                f"{path}, row {number}: {cells[value_at + 1]!r} follows the rating {value!r}. "
                "If they are one number, write it with a decimal point."
            )
    pairs = [(cells[word_at[0]], cells[word_at[1]]) for _, cells in body]
    if kinds[value_at] == "label":
        labels = [relation_named(cells[value_at]) == "antonym" for _, cells in body]
        return [LabelledPair(*pair, label) for pair, label in zip(pairs, labels, strict=True)]
    ratings = _ratings(path, [(number, fold(cells[value_at])) for number, cells in body])
    return [RatedPair(*pair, rating) for pair, rating in zip(pairs, ratings, strict=True)]


def _kind(cell: str) -> _Kind | None:
    if not cell:
        return None
    return (
        "rating" if _NUMBER.fullmatch(fold(cell)) else "label" if relation_named(cell) else "word"
    )


def _column_kinds(rows: list[Row]) -> dict[int, _Kind]:
    """What most cells of each column are, for the columns that most rows fill."""
    full = [cells for _, cells in rows if sum(map(bool, cells)) >= 3]
    votes: dict[int, Counter[_Kind]] = {}
    # A tie goes to the kind met first, and the last row is likelier to be data than the first.
    for cells in reversed(full):
        for at, cell in enumerate(cells):
            if kind := _kind(cell):
                votes.setdefault(at, Counter())[kind] += 1
    filled = sorted(at for at in votes if 2 * votes[at].total() > len(full))
    return {at: votes[at].most_common(1)[0][0] for at in filled}


def _is_data(cells: list[str], kinds: dict[int, _Kind]) -> bool:
    words = [cell_at(cells, at) for at, kind in kinds.items() if kind == "word"]
    values = [_kind(cell_at(cells, at)) == kind for at, kind in kinds.items() if kind != "word"]
    # A header of numbers, 0,1,2, has no word in it.
    return len(words) >= 2 and any(values) and any(_kind(word) == "word" for word in words)


def _header(path: StrPath, above: list[Row], kinds: dict[int, _Kind]) -> list[str]:
    """The headings among the rows above the data. A faulty first pair must not pass for them."""
    wide = [(number, cells) for number, cells in above if sum(map(bool, cells)) >= 2]
    if not wide:
        return []
    known = [row for row in wide if any(map(_is_heading, _headings(row[1])))]
    number, cells = wide[-1]
    if known and known[-1] != wide[-1] and not cells[0].startswith("#"):
        raise _row_error(path, number, cells)
    header = _headings((known or wide)[-1][1])
    if not known:
        values = [cell_at(header, at) for at, kind in kinds.items() if kind != "word"]
        if len(header) > max(kinds) and all(map(_NO_VALUE.fullmatch, values)):
            raise _row_error(path, number, cells)
        logger.info("%s, row %d is read as a heading, not as a pair: %s", path, number, cells)
    return header if len(header) > max(kinds) else []


def _headings(cells: list[str]) -> list[str]:
    return [cell.lower().removeprefix("#").strip() for cell in cells]


def _is_heading(name: str) -> bool:
    return bool(_VALUE_HEADING.fullmatch(name) or _WORD_HEADING.fullmatch(name))


def _value_column(
    path: StrPath, header: list[str], kinds: dict[int, _Kind], column: str | int | None
) -> int:
    found = [at for at, kind in kinds.items() if kind != "word"]
    choices = ", ".join(f"{at + 1} ({header[at]})" if header else str(at + 1) for at in found)
    if column is not None:
        name = str(column).strip().lower()
        found = [at for at in found if name == str(at + 1) or name == cell_at(header, at)]
        if not found:
            raise InputError(f"{path} has no values in column {column!r}. Choose from {choices}.")
        return found[0]
    first_word = min(at for at, kind in kinds.items() if kind == "word")
    named = [at for at in found if _VALUE_HEADING.fullmatch(cell_at(header, at))]
    others = [
        at
        for at in found
        if not ((header or at < first_word) and _INDEX_HEADING.fullmatch(cell_at(header, at)))
    ]
    found = named or others or found
    if len(found) > 1:
        raise InputError(
            f"{path} has values in several columns: {choices}. Choose one with column= (--column). "
            "If a decimal comma has split one number in two, write it with a point."
        )
    return found[0]


def _word_columns(header: list[str], kinds: dict[int, _Kind]) -> list[int]:
    found = [at for at, kind in kinds.items() if kind == "word"]
    named = [at for at in found if _WORD_HEADING.fullmatch(cell_at(header, at))]
    others = [at for at in found if not (header and _INDEX_HEADING.fullmatch(header[at]))]
    return next(columns for columns in (named, others, found) if len(columns) >= 2)[:2]


def _ratings(path: StrPath, cells: list[tuple[int, str]]) -> list[float]:
    commas = [(number, cell) for number, cell in cells if "," in cell]
    # Only the order of ratings matters, so 1,250 is in doubt only beside a form such as 950.
    if 0 < len(commas) < len(cells) and all(_MAYBE_THOUSANDS.fullmatch(c) for _, c in commas):
        raise InputError(
            f"{path}, row {commas[0][0]}: the comma in {commas[0][1]!r} could mark thousands or "
            "decimals. Write ratings with a decimal point and no other mark."
        )
    plain = str.maketrans(",\u2212", ".-", "%")
    ratings = [float(cell.translate(plain)) / (100 if "%" in cell else 1) for _, cell in cells]
    if set(ratings) == {0, 1}:
        raise InputError(
            f"{path} has only the values 0 and 1, and either could mean antonym. "
            "Write 'synonym' and 'antonym' instead."
        )
    return ratings


def _row_error(path: StrPath, number: int, cells: list[str]) -> InputError:
    return InputError(f"{path}, row {number}: cannot read {cells}. {_SHAPE} Mend or delete it.")
