"""The neighbours of many words, a block at a time, with progress."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.formats.checks import check_finite
from lexcontrast.model import Model
from lexcontrast.model.nearest import Rows
from lexcontrast.norms import Floats, unit
from lexcontrast.progress import progress

_WORDS_PER_STEP = 1024
# Two ways to work out one cosine differ by less than this.
_ROUNDING = 1e-5


def check_nearness(model: Model, topn: int, min_similarity: float) -> None:
    if topn < 1:
        raise InputError(f"topn must be at least 1, not {topn}.")
    if not -1 <= min_similarity <= 1:
        raise InputError(f"min_similarity must be from -1 to 1, not {min_similarity}.")
    # NaN is near nothing, so an audit would pass.
    check_finite("The model", model.index_to_key, model.vectors)


def nearest_rows(model: Model, rows: Sequence[int], topn: int) -> Iterator[tuple[int, list[int]]]:
    """Each of `rows`, with its `topn` nearest."""
    check_nearness(model, topn, -1)
    for asked, found, _ in _blocks(model, np.asarray(rows, np.intp), topn):
        for row, near in zip(asked.tolist(), found.tolist(), strict=True):
            yield row, [other for other in near if other >= 0]


def cosines(vectors: Floats, pairs: Rows) -> Floats:
    blocks = np.array_split(pairs, len(pairs) // _WORDS_PER_STEP + 1)
    parts = [np.vecdot(unit(vectors[block[:, 0]]), unit(vectors[block[:, 1]])) for block in blocks]
    return np.concatenate(parts).clip(-1, 1)


def ranks(model: Model, pairs: Rows, topn: int) -> NDArray[np.float64]:
    """The place of each pair's second word among the first's `topn` nearest, and the reverse.

    It is infinite for a word that is not among them.
    """
    places = np.full(pairs.size, np.inf)
    order = np.argsort(pairs, axis=None)
    words, partners = pairs.ravel()[order], pairs[:, ::-1].ravel()[order]
    for asked, found, _ in _blocks(model, np.unique(words), topn):
        part = slice(*np.searchsorted(words, [asked[0], asked[-1] + 1]))
        hits, columns = np.nonzero(
            found[np.searchsorted(asked, words[part])] == partners[part, None]
        )
        places[order[part][hits]] = columns + 1
    return places.reshape(-1, 2)


def may_be_near(model: Model, pairs: Rows, topn: int, among: int) -> NDArray[np.bool_]:
    """False where each word has `topn` nearer ones than its partner in the first `among` rows."""
    floors = np.full(len(model), -np.inf)
    for asked, found, nearness in _blocks(model, np.unique(pairs), topn, among):
        floors[asked] = np.where(found[:, -1] >= 0, nearness[:, -1], -np.inf)
    return cosines(model.vectors, pairs) >= floors[pairs].min(axis=1) - _ROUNDING


def _blocks(
    model: Model, rows: Rows, topn: int, among: int | None = None
) -> Iterator[tuple[Rows, Rows, Floats]]:
    with progress("Finding neighbours", len(rows), "words") as advance:
        for start in range(0, len(rows), _WORDS_PER_STEP):
            asked = rows[start : start + _WORDS_PER_STEP]
            found = model.nearest(model.vectors[asked], topn, restrict_vocab=among, exclude=asked)
            yield asked, *found
            advance(len(asked))
