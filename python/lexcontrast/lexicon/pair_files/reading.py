"""A lexicon's links, from a user's file."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from lexcontrast.errors import InputError, warn
from lexcontrast.files import StrPath
from lexcontrast.files.rows import cell_at
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.lexicon.pair_files import solr, terms
from lexcontrast.lexicon.pair_files.formats import read_pair_sheets
from lexcontrast.lexicon.pair_files.headings import Role, relation_named
from lexcontrast.lexicon.pair_files.layout import (
    NAME_THE_COLUMNS,
    Content,
    Layout,
    find_layout,
    is_number,
    number_in,
)
from lexcontrast.lexicon.pair_files.sheet import Sheet
from lexcontrast.lexicon.spellings import as_typed, entry
from lexcontrast.words.languages import language_code

_SOURCES = {source.name.lower(): source for source in Source}
_OPPOSING = (Kind.ANTONYM, Kind.SIBLING)
_LOOKS_LIKE_A_LIST = (
    "a cell looks like a list, but is read as one phrase. Give each pair its own row, or put "
    "lists under the headings word, synonyms and antonyms"
)


class _Pair(NamedTuple):
    word: str
    related: str
    kind: Kind
    strength: float
    source: Source


def read_links(path: StrPath, relation: str | None = None, encoding: str | None = None) -> Links:
    """`relation` is that of the pairs for which the file gives none."""
    default = None if relation is None else relation_named(str(relation))
    if relation is not None and default is None:
        raise InputError(f"relation must be 'synonym' or 'antonym', not {relation!r}.")
    reader = _Reader(path)
    for sheet in read_pair_sheets(path, encoding, default):
        reader.read(sheet)
    for doubt, places in reader.doubts.items():
        others = f" (and {len(places) - 1:,} more)" if len(places) > 1 else ""
        warn(f"{path}, {places[0]}{others}: {doubt}.")
    if not reader.pairs:
        raise InputError(
            f"{path} holds no pairs. It needs the columns word, related and relation, separated "
            "by commas, semicolons or tabs."
        )
    links = Links.of((pair[:4] for pair in reader.pairs), Source.OWN)
    sources = np.array([pair.source for pair in reader.pairs], np.uint8)
    return replace(links, sources=sources, language=reader.language).distinct()


class _Reader:
    def __init__(self, path: StrPath) -> None:
        self._path = path
        self._entry = cache(entry)
        self._own: dict[frozenset[str], tuple[Kind, str]] = {}
        self.pairs: list[_Pair] = []
        self.language: str | None = None
        self.doubts: dict[str, list[str]] = defaultdict(list)

    def read(self, sheet: Sheet) -> None:
        layout = find_layout(self._path, sheet)
        if layout is None:
            return
        has_relations = layout.relation is not None or {*layout.related.values()} - {None}
        if sheet.name and sheet.relation is None and not has_relations:
            warn(f"{self._path}: sheet {sheet.name!r} gives no relations, and is skipped.")
            return
        numbers = [at for at, held in layout.contents.items() if held == Content.NUMBERS]
        if not (layout.header or has_relations) and numbers and numbers[-1] > layout.word:
            place = f"{self._path}, {sheet.place(layout.body[0][0])}"
            raise InputError(f"{place}: column {numbers[-1] + 1} holds numbers. {NAME_THE_COLUMNS}")
        strength, source, language = map(layout.column, (Role.STRENGTH, Role.SOURCE, Role.LANGUAGE))
        # Words such as `high` in a column of that name are the user's own notes.
        if not any(is_number(cell_at(cells, strength)) for _, cells in layout.body):
            strength = None
        for number, cells in layout.body:
            row = sheet.place(number)
            place = f"{self._path}, {row}"
            origin = None if source == layout.word else _SOURCES.get(cell_at(cells, source))
            if origin == Source.WORDNET and self.language is None and cell_at(cells, language):
                self.language = language_code(cell_at(cells, language))
            sureness = _strength(place, cell_at(cells, strength))
            # A row that names its source was written by `Lexicon.write`, whose cells are terms.
            for word, related, kind in _pairs(place, cells, layout, sheet, origin is not None):
                if origin is None and (terms.may_be_list(word) or terms.may_be_list(related)):
                    self.doubts[_LOOKS_LIKE_A_LIST].append(row)
                if origin is None and not (terms.has_word(word) and terms.has_word(related)):
                    self.doubts["a term has no letter or digit, so its pair is skipped"].append(row)
                elif sureness > 0:
                    rank = Source.OWN if origin is None else origin
                    self._add(row, _Pair(as_typed(word), as_typed(related), kind, sureness, rank))

    def _add(self, row: str, pair: _Pair) -> None:
        both = frozenset(map(self._entry, pair[:2]))
        if pair.source == Source.OWN:
            if len(both) == 1 and pair.kind not in _OPPOSING:
                return
            kind, first_row = self._own.setdefault(both, (pair.kind, row))
            if (kind in _OPPOSING) != (pair.kind in _OPPOSING):
                raise InputError(
                    f"{self._path}, {row}: {pair.word!r} and {pair.related!r} are "
                    f"{pair.kind.name.lower()}s here, but {kind.name.lower()}s in {first_row}. "
                    "Remove one of the two."
                )
        if as_typed(pair.word) != as_typed(pair.related):
            self.pairs.append(pair)


def _strength(place: str, cell: str) -> float:
    if not cell:
        return 1.0
    if not (is_number(cell) and 0 <= (strength := number_in(cell)) <= 1):
        raise InputError(f"{place}: the strength is {cell!r}. Write a number from 0 to 1.")
    return strength


def _pairs(
    place: str, cells: list[str], layout: Layout, sheet: Sheet, is_verbatim: bool
) -> Iterator[tuple[str, str, Kind]]:
    stated = cell_at(cells, layout.relation)
    row_kind = relation_named(stated) if stated else sheet.relation
    if stated and row_kind is None:
        raise InputError(
            f"{place}: the relation is {stated!r}. Write synonym, antonym, kin or sibling."
        )
    columns = _related_columns(place, cells, layout)
    head = terms.checked(place, cell_at(cells, layout.word))
    filled = [at for at in columns if cell_at(cells, at)]
    # A head word's list may be empty, but a pair may not lack its half.
    is_one_pair = list(layout.related.values()) == [None]
    if not head or not (filled or (columns and not is_one_pair)):
        raise InputError(f"{place}: a pair needs two words. Fill in the other, or remove the row.")
    word = head if is_verbatim else terms.one_term(place, head)[0]
    group = [word]
    for at in filled:
        if is_verbatim and is_one_pair:
            found: list[terms.Noted] = [(terms.checked(place, cells[at]), None)]
        elif at in layout.related and columns[at] is None and not terms.is_list(cells[at]):
            found = [terms.one_term(place, cells[at])]
        else:
            found = terms.listed_terms(place, cells[at])
        for related, noted in found:
            kind = next((kind for kind in (noted, columns[at], row_kind) if kind is not None), None)
            if kind is None:
                raise InputError(
                    f"{place}: no relation is given. Write synonym or antonym in a column named "
                    "relation, or give one for the whole table: relation='antonym' (--relation)."
                )
            yield word, related, kind
            if kind == Kind.SYNONYM:
                group.append(related)
    if sheet.has_groups and not layout.related:
        yield from ((*pair, Kind.SYNONYM) for pair in solr.group_pairs(place, group[1:]))


def _related_columns(place: str, cells: list[str], layout: Layout) -> dict[int, Kind | None]:
    after = range(layout.word + 1, len(cells))
    if not layout.related:
        return {at: None for at in after if layout.contents.get(at) != Content.TAGS}
    width, last = len(layout.header), max(layout.related)
    # A relation in its place shows that no cell before it has spilled over.
    if not width or not any(cells[width:]) or (layout.relation or 0) > last:
        return layout.related
    if len(layout.related) == 1 and last == width - 1 and layout.related[last] is not None:
        return dict.fromkeys(range(last, len(cells)), layout.related[last])
    raise InputError(
        f"{place}: it has {len(cells)} cells, but the header has {width}. Put a list in quotes, "
        "or give each pair its own row."
    )
