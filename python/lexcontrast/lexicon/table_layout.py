"""Which columns of a table of pairs hold what, by its header or else by its cells."""

import re
from collections import Counter
from dataclasses import dataclass, field

from lexcontrast.errors import InputError
from lexcontrast.files.rows import Row, cell_at
from lexcontrast.words.tokenizer import fold

_RELATIONS = {
    **dict.fromkeys(["synonym", "syn", "synonymy", "similar", "same", "equivalent"], "synonym"),
    **dict.fromkeys(["antonym", "ant", "antonymy", "opposite", "opp", "contrast"], "antonym"),
}
# Column names, after `_name` has dropped case, punctuation and a plural ending.
_WORD = re.compile(r"(first|head|key|source)?(word|term|phrase)[1a]?|query")
_RELATED = re.compile(
    r"related(word|term|phrase|to)?|(second|other|target)(word|term)|(word|term)[2b]"
)
_RELATION = re.compile(r"relation(ship)?(type)?|rel|type|kind|label")

_ROWS_THAT_MAY_BE_A_HEADER = 10
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_NAME_THE_COLUMNS = "Add a header row that names the columns word, related and relation."


@dataclass
class Layout:
    """Which rows and columns of a sheet hold what."""

    first_row: int
    word: int
    # Each column of related words, with the relation that its header gives. None at all means
    # that every cell after the word is one, as in a head word and its list.
    related: dict[int, str | None] = field(default_factory=dict)
    relation: int | None = None


def find_layout(prefix: str, rows: list[Row]) -> Layout | None:
    """The layout by the header or else by the cells; None if the rows are only titles or notes."""
    table = [cells for _, cells in rows]
    start = next((at for at, cells in enumerate(table) if sum(map(bool, cells)) > 1), None)
    if start is None:
        return None
    for at, cells in enumerate(table[:_ROWS_THAT_MAY_BE_A_HEADER]):
        if layout := _layout_from_header(table, at):
            return layout
        if sum(map(bool, cells)) > 2 and any(map(relation_named, cells)):
            break

    relation = _relation_column(table[start:])
    if relation is not None:
        names = [_name(cell_at(cells, relation)) for cells in table]
        first_pair = next(at for at, name in enumerate(names) if name in _RELATIONS)
        if first_pair and _RELATION.fullmatch(names[first_pair - 1]):
            start = first_pair
    return _layout_from_cells(f"{prefix}row {rows[start][0]}", table[start:], start, relation)


def _layout_from_header(table: list[list[str]], at: int) -> Layout | None:
    names = [_name(cell) for cell in table[at]]
    word = _column_named(_WORD, names)
    if word is None:
        return None
    if (related := _column_named(_RELATED, names)) is not None:
        # The cells are the better guide: a column called `type` may hold parts of speech.
        relation = _relation_column(table[at + 1 :])
        if relation in (None, word, related):
            relation = _column_named(_RELATION, names)
        return Layout(at + 1, word, {related: None}, relation)
    wide = {column: _RELATIONS.get(name) for column, name in enumerate(names) if name in _RELATIONS}
    # `word, synonyms, antonyms` is a header, but `word, term, synonym` is a pair.
    return Layout(at + 1, word, wide) if word + 1 in wide or len(wide) > 1 else None


def _column_named(pattern: re.Pattern[str], names: list[str]) -> int | None:
    return next((column for column, name in enumerate(names) if pattern.fullmatch(name)), None)


def _relation_column(table: list[list[str]]) -> int | None:
    votes = Counter(
        column
        for cells in table
        if sum(map(bool, cells)) > 2
        for column, cell in enumerate(cells)
        if relation_named(cell)
    )
    # The last column wins a tie, because `similar` and `opposite` are also words.
    column = max(sorted(votes, reverse=True), key=votes.__getitem__, default=None)
    return column if column is not None and 3 * votes[column] >= len(table) else None


def _layout_from_cells(
    place: str, table: list[list[str]], first_row: int, relation: int | None
) -> Layout:
    filled = sorted(
        {column for cells in table for column, cell in enumerate(cells) if cell} - {relation}
    )
    with_text = {
        column
        for cells in table
        for column, cell in enumerate(cells)
        if cell and not _NUMBER.fullmatch(cell)
    }
    if len(filled) < 2:
        raise InputError(f"{place}: a pair needs two words. {_NAME_THE_COLUMNS}")
    if relation is None:
        if len(filled) > 2 and (
            numbers := [column for column in filled if column not in with_text]
        ):
            raise InputError(f"{place}: column {numbers[0] + 1} holds numbers. {_NAME_THE_COLUMNS}")
        return Layout(first_row, filled[0])
    # Columns of numbers are ids or scores, unless the words themselves are numbers.
    words = [column for column in filled if column in with_text]
    words = words if len(words) >= 2 else filled
    if len(words) > 2 and words[2] < relation:
        raise InputError(
            f"{place}: it is not clear which columns are the pair. {_NAME_THE_COLUMNS}"
        )
    return Layout(first_row, words[0], {words[1]: None}, relation)


def _name(cell: str) -> str:
    return re.sub(r"[\W_]", "", fold(cell)).removesuffix("s")


def relation_named(cell: str) -> str | None:
    return _RELATIONS.get(_name(cell))
