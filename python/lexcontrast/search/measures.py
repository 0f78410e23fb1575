"""Rules for numbers that a query log runs together with their units: `50ft`, `18v` and `2x4`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from lexcontrast.search.analyzer import Term
from lexcontrast.search.catalogue import COMMONER, Catalogue
from lexcontrast.search.rules import Reason, Rule

_LONGEST = 40
# So few uses of a spelling do not make it the catalogue's way.
_STRAY = 4
_PIECES = re.compile(r"\d[\d.,]*|x(?=\d)|\D+?(?=x?\d|$)")
_NUMBER = r"\d[\d.,]*+"
_DIMENSIONS = re.compile(rf"({_NUMBER}[a-z]{{0,4}}?)?(x{_NUMBER}[a-wyz]*+)+|{_NUMBER}x")


def measure_rules(words: Iterable[str], catalogue: Catalogue) -> Iterator[Rule]:
    counts = catalogue.word_counts
    closed = sum(
        count for word, count in counts.items() if "x" in word and _DIMENSIONS.fullmatch(word)
    )
    writes_dimensions_apart = counts["x"] > COMMONER * closed
    hyphenated: dict[str, list[Term]] = defaultdict(list)
    for known, _ in catalogue.term_counts.most_common():
        if len(known) == 2 and known[0][0].isdigit() and known[1].isalpha():
            hyphenated[known[0]].append(known)

    for word in words:
        pieces = tuple(_PIECES.findall(word)) if len(word) <= _LONGEST else ()
        if len(pieces) < 2:
            continue
        found = catalogue.found(word)
        term = _with_unit(pieces[1], hyphenated[pieces[0]]) if len(pieces) == 2 else None
        if term and catalogue.term_counts[term] > COMMONER * found:
            yield Rule((word,), term, Reason.SPLIT if term == pieces else Reason.ABBREVIATION, 1.0)
            continue
        # The engine drops a unit that is also a stop word, such as `in`.
        kept = tuple(piece for piece in pieces if catalogue.analyzer.stem(piece))
        if found > _STRAY or not kept or not all(piece in counts for piece in kept):
            continue
        if _DIMENSIONS.fullmatch(word):
            # Units stand between the numbers, so no phrase would match, and the pieces replace the
            # word. Any other stays, since it may be a part number that was too rare for the model.
            replaces = word[0].isdigit() and writes_dimensions_apart
            yield Rule((word,), kept, Reason.SPLIT, 1.0, replaces=replaces)
        elif len(pieces) == 2 and (kept == pieces or word[0].isdigit()):
            yield Rule((word,), kept, Reason.SPLIT, 1.0)


def _with_unit(unit: str, terms: list[Term]) -> Term | None:
    """The first term whose unit is this one, in full or cut short."""
    return next(
        (t for t in terms if t[1].startswith(unit) or (len(t[1]) > 2 and unit.startswith(t[1]))),
        None,
    )
