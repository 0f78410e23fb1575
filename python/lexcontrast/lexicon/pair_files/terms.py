"""The terms in a cell, without the notes and marks that people write around them."""

import re

from lexcontrast.errors import InputError
from lexcontrast.files.rows import is_error_cell
from lexcontrast.lexicon.links import Kind
from lexcontrast.lexicon.pair_files.headings import is_part_of_speech, relation_named

ARROW = r"<?(?:-{1,2}|={1,2})>|<-|[→←↔⇒⇔⟶⟷≠]|!="

_ARROW = re.compile(ARROW)
_ANY_MARK = re.compile(r"[][(){}<>#=/:\"'→←↔⇒⇔⟶⟷≠\uff08\uff09【】]")
_NOTE = re.compile(r"(?:^|(?<=[\s,;]))[(\[]([^][()]*)[)\]]|[\uff08【]([^\uff09】]*)[\uff09】]")
_ATTACHED_TAG = re.compile(r"\(([A-Za-z]+)\.?\)|/([A-Z]{2,5})$")
# As pandas, NumPy and JSON write a list into a cell.
_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\"""")
_QUOTED_LIST = re.compile(rf"[\[({{]\s*(?:(?:{_QUOTED.pattern})[,\s]*)*[\])}}]")
_BARE_LIST = re.compile(r"[\[{]([^][{}]*)[\]}]")
# The comma in `1,000` separates nothing.
_LIST_SEPARATOR = re.compile(r"[;|\n\uff0c\uff1b、،]|(?<!\d),|,(?!\d)|\s/\s")
_NOTHING = re.compile(r"[\W_]*|n/a", re.IGNORECASE)

# A term, and the relation that a note beside it gives.
Noted = tuple[str, Kind | None]


def checked(place: str, cell: str) -> str:
    if is_error_cell(cell):
        raise InputError(
            f"{place}: {cell} is a spreadsheet's error, not a word. Mend it or remove the row."
        )
    return cell


def one_term(place: str, cell: str) -> Noted:
    """`dry` for `dry (adj.)`. `401(k)` stays whole."""
    if not _ANY_MARK.search(cell):
        return cell, None
    notes = [first or second for first, second in _NOTE.findall(checked(place, cell))]
    term = _ATTACHED_TAG.sub(_unless_a_tag, _NOTE.sub(" ", cell)).strip()
    if not term and notes and not is_part_of_speech(notes[0]):
        term, notes = notes[0].strip(), notes[1:]
    is_unbalanced = any(term.count(left) != term.count(right) for left, right in ("()", "[]", "{}"))
    if has_word(term) and (is_unbalanced or _ARROW.search(term) or term[0] in "[{"):
        mark = "an arrow" if _ARROW.search(term) else "a bracket"
        raise InputError(
            f"{place}: {cell!r:.80} has {mark}, and is no word. Give each word its own cell, in "
            "the columns word, related and relation."
        )
    return term, next((kind for kind in map(relation_named, notes) if kind is not None), None)


def listed_terms(place: str, cell: str) -> list[Noted]:
    """The terms of a cell such as `dry, arid` or `['dry', 'arid']`."""
    if _QUOTED_LIST.fullmatch(cell):
        parts = [re.sub(r"\\(.)", r"\1", one or other) for one, other in _QUOTED.findall(cell)]
    else:
        bare = _BARE_LIST.fullmatch(cell)
        # A comma inside a note separates nothing.
        text = _NOTE.sub(lambda note: _LIST_SEPARATOR.sub(" ", note[0]), bare[1] if bare else cell)
        parts = _LIST_SEPARATOR.split(text)
    terms = (one_term(place, part.strip()) for part in parts)
    return [noted for noted in terms if not _NOTHING.fullmatch(noted[0])]


def is_list(cell: str) -> bool:
    """Whether the cell is a list beyond doubt."""
    return bool(_QUOTED_LIST.fullmatch(cell))


def may_be_list(term: str) -> bool:
    return bool(_LIST_SEPARATOR.search(term))


def has_word(term: str) -> bool:
    return any(map(str.isalnum, term))


def _unless_a_tag(found: re.Match[str]) -> str:
    tag = found[1] or found[2]
    return "" if is_part_of_speech(tag) else found[0]
