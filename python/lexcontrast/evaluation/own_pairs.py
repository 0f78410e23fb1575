"""A user's own table of word pairs, each with a rating or a label."""

import re

from lexcontrast.errors import InputError
from lexcontrast.evaluation.items import LabelledPair, RatedPair
from lexcontrast.files import StrPath
from lexcontrast.files.rows import cell_at
from lexcontrast.lexicon.links import Kind
from lexcontrast.lexicon.pair_files.formats import read_pair_sheets
from lexcontrast.lexicon.pair_files.headings import Role, relation_named, role_of
from lexcontrast.lexicon.pair_files.layout import (
    Content,
    Layout,
    find_layout,
    is_number,
    number_in,
)
from lexcontrast.lexicon.pair_files.terms import one_term
from lexcontrast.progress import logger

_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_SHAPE = "Each row needs two words, then a number or 'synonym' or 'antonym'."

# Where a pair stands, its words, and its rating or label as written.
_Entry = tuple[str, str, str, str]


def read_pairs(
    path: StrPath, *, column: str | int | None = None, encoding: str | None = None
) -> list[RatedPair] | list[LabelledPair]:
    """Read rated or labelled pairs. `column` is the values' heading, or number counted from 1."""
    for sheet in read_pair_sheets(path, encoding, None):
        layout = find_layout(path, sheet)
        if layout and list(layout.related.values()) == [None] and _values(layout):
            break
    else:
        raise InputError(f"{path} holds no rated or labelled pairs. {_SHAPE}")
    body, word_at = layout.body, [layout.word, *layout.related]
    while len(body) > 1 and not all(cell_at(body[-1][1], at) for at in word_at):
        logger.info("%s, row %d is read as a total or a note, not as a pair: %s", path, *body.pop())

    value_at = _value_column(path, layout, column)
    is_rated = layout.contents[value_at] == Content.NUMBERS
    # A number that no heading names, right after the rating, may be that rating's decimals.
    is_last = not cell_at(layout.header, value_at + 1) and (
        bool(layout.header) or value_at + 1 not in _values(layout)
    )
    entries: list[_Entry] = []
    for number, cells in body:
        place, value = f"{path}, {sheet.place(number)}", cell_at(cells, value_at)
        first, second = (one_term(place, cell_at(cells, at))[0] for at in word_at)
        is_label = relation_named(value) in (Kind.SYNONYM, Kind.ANTONYM)
        if not (first and second and (is_number(value) if is_rated else is_label)):
            raise InputError(f"{place}: cannot read {cells}. {_SHAPE} Mend or delete it.")
        if is_rated and is_last and is_number(cell_at(cells, value_at + 1)):
            raise InputError(
                f"{place}: {cells[value_at + 1]!r} follows the rating {value!r}. "
                "If they are one number, write it with a decimal point."
            )
        entries.append((place, first, second, value))
    if is_rated:
        return _rated(path, entries)
    return [LabelledPair(a, b, relation_named(label) == Kind.ANTONYM) for _, a, b, label in entries]


def _values(layout: Layout) -> list[int]:
    return [
        at
        for at, held in layout.contents.items()
        if held in (Content.NUMBERS, Content.RELATIONS) and at not in (layout.word, *layout.related)
    ]


def _value_column(path: StrPath, layout: Layout, column: str | int | None) -> int:
    found, header = _values(layout), [cell.lower().lstrip("# ") for cell in layout.header]
    choices = ", ".join(
        f"{at + 1} ({header[at]})" if cell_at(header, at) else str(at + 1) for at in found
    )
    if column is not None:
        name = str(column).strip().lower()
        found = [at for at in found if name == str(at + 1) or name == cell_at(header, at)]
        if not found:
            raise InputError(f"{path} has no values in column {column!r}. Choose from {choices}.")
        return found[0]
    roles = {at: role_of(cell_at(header, at)) for at in found}
    named = [at for at in found if roles[at] in (Role.RATING, Role.RELATION)]
    others = [
        at for at in found if roles[at] != Role.INDEX and (cell_at(header, at) or at > layout.word)
    ]
    found = named or others or found
    if len(found) > 1:
        raise InputError(
            f"{path} has values in several columns: {choices}. Choose one with column= (--column). "
            "If a decimal comma has split one number in two, write it with a point."
        )
    return found[0]


def _rated(path: StrPath, entries: list[_Entry]) -> list[RatedPair]:
    commas = [(place, value) for place, _, _, value in entries if "," in value]
    # Only the order of ratings matters, so 1,250 is in doubt only beside a form such as 950.
    if 0 < len(commas) < len(entries) and all(_MAYBE_THOUSANDS.fullmatch(c) for _, c in commas):
        raise InputError(
            f"{commas[0][0]}: the comma in {commas[0][1]!r} could mark thousands or decimals. "
            "Write ratings with a decimal point and no other mark."
        )
    pairs = [RatedPair(first, second, number_in(value)) for _, first, second, value in entries]
    if {pair[2] for pair in pairs} == {0, 1}:
        raise InputError(
            f"{path} has only the values 0 and 1, and either could mean antonym. "
            "Write 'synonym' and 'antonym' instead."
        )
    return pairs
