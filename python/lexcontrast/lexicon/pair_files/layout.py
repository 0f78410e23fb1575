"""Which rows and columns of a sheet hold what: by its header, or else by what its cells are."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import Enum, auto

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.files.rows import Row, cell_at, is_error_cell
from lexcontrast.lexicon.links import Kind
from lexcontrast.lexicon.pair_files.headings import (
    Role,
    is_part_of_speech,
    is_technical,
    listed_relation,
    relation_named,
    role_of,
)
from lexcontrast.lexicon.pair_files.sheet import Sheet
from lexcontrast.lexicon.pair_files.terms import has_word
from lexcontrast.progress import logger
from lexcontrast.words.tokenizer import fold

NAME_THE_COLUMNS = "Add a header row that names the columns word, related and relation."

_ROWS_INSPECTED = 200
_ROWS_ABOVE_A_HEADER = 20
_NUMBER = re.compile(r"[-+\u2212]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?\s?%?")
_DECIMAL = re.compile(r"\d*\.\d+")
_NO_VALUE = re.compile(r"|-|\?|n/?a|nan|null|none|-?inf(inity)?")
# `col1, col2`, `Adjective A, Adjective B`, `0, 1` and `source, target`, once folded and joined.
_PAIRED_HEADINGS = re.compile(r"(.{3,}?)[ _]?1\0\1[ _]?2|(.+[ _])a\0\2b|0\x001|source\0target")


class Content(Enum):
    """What a column's cells are."""

    WORDS = auto()
    NUMBERS = auto()
    RELATIONS = auto()
    TAGS = auto()
    """Parts of speech, or marks such as arrows."""


Contents = dict[int, Content]


@dataclass
class Layout:
    header: list[str]
    body: list[Row]
    contents: Contents
    word: int
    related: dict[int, Kind | None]
    """Each column of related words, with the relation that its heading gives. With none at all,
    a row is a head word and its list."""
    relation: int | None

    def column(self, role: Role) -> int | None:
        return next((at for at, name in enumerate(self.header) if role_of(name) == role), None)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(fold(cell)))


def is_plain_list(rows: list[Row]) -> bool:
    """Whether the rows have no header, and no column of relations, tags or scores."""
    rows = rows[:_ROWS_INSPECTED]
    if 2 * sum(bool(_DECIMAL.fullmatch(cells[-1])) for _, cells in rows) > len(rows):
        return False
    contents = set(_contents(rows).values())
    return not contents & {Content.RELATIONS, Content.TAGS} and _named_header(rows) is None


def find_layout(path: StrPath, sheet: Sheet) -> Layout | None:
    """None if the sheet has only titles or notes."""
    rows = sheet.rows
    at = 0 if sheet.has_header else _named_header(rows[:_ROWS_INSPECTED])
    if at is not None:
        header, body = rows[at][1], _written(rows[at + 1 :])
        contents = _contents(body[:_ROWS_INSPECTED])
    else:
        contents = _contents(_written(rows[:_ROWS_INSPECTED]))
        start = next((at for at, row in enumerate(rows) if _is_data(row[1], contents)), None)
        if start is None:
            return None
        header, start = _unnamed_header(path, sheet, start, contents)
        body = _written(rows[start:])
    # Tables that were joined end to end repeat their header, and Markdown rules a line under it.
    body = [row for row in body if row[1] != header and any(map(has_word, row[1]))]
    if not body:
        return None
    return _assign_columns(f"{path}, {sheet.place(body[0][0])}", header, body, contents)


def _written(rows: list[Row]) -> list[Row]:
    return [row for row in rows if any(row[1]) and not _is_comment(row[1])]


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("# ") or (cells[0] == "#" and len(cells) > 3)


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, cells))


def _content(cell: str) -> Content:
    if is_number(cell):
        return Content.NUMBERS
    if relation_named(cell) is not None:
        return Content.RELATIONS
    return Content.TAGS if is_part_of_speech(cell) or not has_word(cell) else Content.WORDS


def _contents(rows: list[Row]) -> Contents:
    """A column holds words, unless it stands beside a pair and mostly holds something else."""
    table = [cells for _, cells in rows if len(_filled(cells)) > 1]
    votes: dict[int, Counter[Content]] = defaultdict(Counter)
    for cells in table:
        is_wide = len(_filled(cells)) > 2
        for at, cell in enumerate(cells):
            if cell:
                # One letter in one row shows nothing.
                is_telling = is_wide and (len(table) > 1 or len(cell) > 1 or not cell.isalpha())
                votes[at][_content(cell) if is_telling else Content.WORDS] += 1
    contents = dict.fromkeys(sorted(votes), Content.WORDS)
    for at, count in votes.items():
        if 2 * count[Content.NUMBERS] >= len(table):
            contents[at] = Content.NUMBERS
        elif 3 * count[Content.TAGS] >= max(2 * count.total(), len(table)):
            contents[at] = Content.TAGS
    # `similar` and `opposite` are also words, so they must be most of a column, and the last
    # column wins a tie.
    best = max(contents, key=lambda at: (votes[at][Content.RELATIONS], at), default=None)
    if best is not None:
        wide = (cells for cells in table if len(_filled(cells)) > 2)
        technical = sum(is_technical(cell_at(cells, best)) for cells in wide)
        if 2 * votes[best][Content.RELATIONS] > len(table) or 3 * technical >= len(table):
            contents[best] = Content.RELATIONS
    # `a`, `v` and `n` are words too, where a pair needs them.
    for at in _holding(contents, Content.TAGS):
        if len(_holding(contents, Content.WORDS)) < 2:
            contents[at] = Content.WORDS
    return contents


def _holding(contents: Contents, content: Content) -> list[int]:
    return [at for at, held in contents.items() if held == content]


def _named_header(rows: list[Row]) -> int | None:
    """The place of the first row whose headings say where the pairs are."""
    for at, (_, cells) in enumerate(rows[:_ROWS_ABOVE_A_HEADER]):
        roles, filled = list(map(role_of, cells)), _filled(cells)
        if Role.WORD in roles and Role.RELATED in roles:
            return at
        lists = [column for column, cell in enumerate(cells) if listed_relation(cell) is not None]
        if not lists or len(filled) < 2:
            continue
        # `word, notes, synonyms` is a header, but `word, term, synonym` is a pair like those below.
        below = _contents(rows[at + 1 :])
        is_named = Role.WORD in roles or any(len(c) > 3 and is_part_of_speech(c) for c in cells)
        is_pair = len(filled) > 2 and (
            any(below.get(column) == Content.RELATIONS for column in lists)
            or (not below and len(lists) == 1)
        )
        is_sure = any(map(is_technical, cells)) and (len(filled) == 2 or len(lists) > 1)
        if not is_pair and (is_named or is_sure):
            return at
        if len(filled) > 2 and not _is_comment(cells):
            break
    return None


def _value_columns(contents: Contents) -> list[int]:
    if len(_holding(contents, Content.WORDS)) < 2:
        return _holding(contents, Content.RELATIONS)
    return _holding(contents, Content.RELATIONS) or _holding(contents, Content.NUMBERS)


def _is_data(cells: list[str], contents: Contents) -> bool:
    if len(_filled(cells)) < 2 or _is_comment(cells):
        return False
    values = _value_columns(contents)
    # A header of numbers, `0,1,2`, has no word in it.
    return not values or (
        any(_content(cell_at(cells, at)) == contents[at] for at in values)
        and not all(map(is_number, _filled(cells)))
    )


def _unnamed_header(
    path: StrPath, sheet: Sheet, start: int, contents: Contents
) -> tuple[list[str], int]:
    """The header, if there is one, and the place of the first pair, which must not pass for one."""
    values = _value_columns(contents)
    if not values:
        number, cells = sheet.rows[start]
        if _PAIRED_HEADINGS.fullmatch("\0".join(map(fold, _filled(cells)))):
            return cells, start + 1
        if _may_be_header(_filled(cells), sheet.rows[start + 1 : _ROWS_INSPECTED]):
            raise InputError(
                f"{path}, {sheet.place(number)}: it is not clear whether {cells} is a header or a "
                f"pair. {NAME_THE_COLUMNS}"
            )
        return [], start
    wide = [at for at in range(start) if len(_filled(sheet.rows[at][1])) > 1]
    for at in reversed(wide):
        number, cells = sheet.rows[at]
        stated = [cell_at(cells, column) for column in values]
        if any(role_of(cell) in (Role.RELATION, Role.RATING) for cell in stated):
            return cells, at + 1
        if len(cells) <= max(values) or _is_comment(cells):
            continue
        # pandas leaves the heading of its index empty.
        is_blank = values != [0] and all(
            _NO_VALUE.fullmatch(fold(cell)) or is_error_cell(cell) for cell in stated
        )
        is_unknown = contents[values[0]] == Content.RELATIONS and not any(map(role_of, cells))
        if is_blank or is_unknown or at != wide[0]:
            start = at
        else:
            logger.info("%s, %s is read as a header: %s", path, sheet.place(number), cells)
            return cells, at + 1
    return [], start


def _may_be_header(cells: list[str], below: list[Row]) -> bool:
    """Whether the row has a heading's name, or is written in a style that no row below it is."""
    if role_of(cells[0]) == Role.WORD or any(map(is_technical, cells)):
        return True
    others = "".join(cell for _, row in _written(below) for cell in row)
    is_capitalised = others.islower() and all(cell[0].isupper() for cell in cells)
    is_joined = "_" not in others and all("_" in cell for cell in cells)
    return len(below) > 1 and (is_capitalised or is_joined)


def _assign_columns(place: str, header: list[str], body: list[Row], contents: Contents) -> Layout:
    roles = {at: role_of(name) for at, name in enumerate(header)}

    def named(role: Role) -> list[int]:
        return [at for at, found in roles.items() if found == role]

    lists = {
        at: kind for at, name in enumerate(header) if (kind := listed_relation(name)) is not None
    }
    pair = named(Role.WORD)[:1] + named(Role.RELATED)[:1]
    # The cells are the better guide: a column called `type` may hold parts of speech.
    stated = [at for at in _holding(contents, Content.RELATIONS) if at not in pair]
    stated += [at for at in named(Role.RELATION) if contents.get(at) != Content.TAGS]
    relation = stated[0] if stated else None
    if len(pair) == 2:
        others = {at: kind for at, kind in lists.items() if at != relation}
        return Layout(header, body, contents, pair[0], {pair[1]: None} | others, relation)

    # `source` is the first word in `source, target`, but says whence a pair came beside `word`.
    usable = (None, Role.WORD, Role.RELATED, None if named(Role.WORD) else Role.SOURCE)
    free = [at for at in contents if roles.get(at) in usable]
    free = [at for at in free if at != relation and not (header and not cell_at(header, at))]
    words = [at for at in free if contents[at] == Content.WORDS]
    if lists:
        heads = named(Role.WORD)[:1] or [at for at in words if at not in lists] or [*lists][:1]
        if len(heads) > 1 and heads[1] < min(lists):
            raise InputError(
                f"{place}: it is not clear which column is the word. {NAME_THE_COLUMNS}"
            )
        lists.pop(heads[0], None)
        return Layout(header, body, contents, heads[0], {**lists}, None)
    # Columns of numbers are ids or scores, unless the words themselves are numbers.
    words = words if len(words) > 1 else [at for at in free if contents[at] != Content.TAGS]
    if len(words) < 2:
        raise InputError(f"{place}: a pair needs two words. {NAME_THE_COLUMNS}")
    values = [at for at in _value_columns(contents) if at > words[0]]
    if not header and not values:
        return Layout(header, body, contents, words[0], {}, relation)
    if len(words) > 2 and (not values or words[2] < values[0]):
        raise InputError(f"{place}: it is not clear which columns are the pair. {NAME_THE_COLUMNS}")
    return Layout(header, body, contents, words[0], {words[1]: None}, relation)


def number_in(cell: str) -> float:
    """The value of a cell that `is_number`, where a comma is the decimal mark."""
    plain = fold(cell).translate(str.maketrans(",\u2212", ".-", "%"))
    return float(plain) / (100 if "%" in fold(cell) else 1)
