"""Users' tables of synonyms and antonyms, in the layouts that people keep them in."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.files.rows import cell_at, read_sheets
from lexcontrast.lexicon.table_layout import Layout, find_layout, relation_named
from lexcontrast.words.tokenizer import as_token

Pairs = list[tuple[str, str]]

_ROWS_TO_INSPECT = 200
# The comma in `1,000` separates nothing.
_LIST_SEPARATOR = re.compile(r"[;|]|(?<!\d),|,(?!\d)")
_LOOKS_LIKE_A_LIST = (
    "a cell looks like a list, but is read as one phrase. Give each pair its own row, or put "
    "lists under the headings word, synonyms and antonyms"
)


def read_pairs(
    path: StrPath, relation: str | None = None, encoding: str | None = None
) -> tuple[Pairs, Pairs]:
    """The synonym and antonym pairs of a table, each once, as spelled in the file.

    `relation` is that of the pairs for which the table gives none.
    """
    default = None if relation is None else relation_named(relation)
    if relation is not None and default is None:
        raise InputError(f"relation must be 'synonym' or 'antonym', not {relation!r}.")
    pairs: dict[str, Pairs] = {"synonym": [], "antonym": []}
    seen: dict[frozenset[str], tuple[str, str]] = {}
    token = cache(as_token)
    doubts: dict[str, list[str]] = defaultdict(list)
    for place, word, related, kind in _entries(path, default, encoding):
        tokens = frozenset((token(word), token(related)))
        if _LIST_SEPARATOR.search(f"{word} {related}"):
            doubts[_LOOKS_LIKE_A_LIST].append(place)
        if "" in tokens:
            doubts["a term has no letter or digit, so its pair is skipped"].append(place)
        elif tokens in seen and seen[tokens][0] != kind:
            raise InputError(
                f"{path}, {place}: {word!r} and {related!r} are {kind}s here, but "
                f"{seen[tokens][0]}s in {seen[tokens][1]}. Remove one of the two."
            )
        elif tokens not in seen and len(tokens) == 2:
            seen[tokens] = kind, place
            pairs[kind].append((word, related))
    for doubt, places in doubts.items():
        others = f" (and {len(places) - 1:,} more)" if len(places) > 1 else ""
        warnings.warn(f"{path}, {places[0]}{others}: {doubt}.", stacklevel=3)
    if not seen:
        raise InputError(f"{path} holds no pairs. It needs the columns word, related and relation.")
    return pairs["synonym"], pairs["antonym"]


def _entries(
    path: StrPath, default: str | None, encoding: str | None
) -> Iterator[tuple[str, str, str, str]]:
    """The place, word, related word and relation of each pair."""
    for sheet, numbered in read_sheets(path, encoding=encoding):
        rows = [row for row in numbered if not row[1][0].startswith("# ")]
        prefix = f"sheet {sheet!r}, " if sheet else ""
        layout = find_layout(f"{path}, {prefix}", rows[:_ROWS_TO_INSPECT])
        if layout is None:
            continue
        sheet_default = relation_named(sheet) or default
        if sheet and not (
            sheet_default or layout.relation is not None or any(layout.related.values())
        ):
            warnings.warn(
                f"{path}: sheet {sheet!r} gives no relations, and is skipped.", stacklevel=4
            )
            continue
        header = rows[layout.first_row - 1][1] if layout.first_row else None
        for number, cells in rows[layout.first_row :]:
            place = f"{prefix}row {number}"
            # Tables that were joined end to end repeat their header.
            if cells != header:
                for entry in _row_entries(f"{path}, {place}", cells, layout, sheet_default):
                    yield place, *entry


def _row_entries(
    place: str, cells: list[str], layout: Layout, default: str | None
) -> Iterator[tuple[str, str, str]]:
    word, stated = cell_at(cells, layout.word), cell_at(cells, layout.relation)
    kind = relation_named(stated) if stated else default
    if stated and kind is None:
        raise InputError(f"{place}: the relation is {stated!r}. Write synonym or antonym.")
    columns = layout.related or dict.fromkeys(range(layout.word + 1, len(cells)))
    filled = [column for column in columns if cell_at(cells, column)]
    if not word or not (filled or any(columns.values())):
        raise InputError(f"{place}: a pair needs two words. Fill in the other, or remove the row.")
    for column in filled:
        if (column_kind := columns[column] or kind) is None:
            raise InputError(
                f"{place}: no relation is given. Write synonym or antonym in a column named "
                "relation, or give one for the whole table: relation='antonym' (--relation)."
            )
        if columns[column]:
            # Under a heading such as `synonyms`, a cell is a list.
            for related in _LIST_SEPARATOR.split(cells[column].replace("\n", ";")):
                if related.strip():
                    yield word, related.strip(), column_kind
        else:
            yield word, cells[column], column_kind
