"""The neighbours of many words, a block at a time, with progress."""

from collections.abc import Iterator, Sequence

from lexcontrast.errors import InputError
from lexcontrast.formats.checks import check_finite
from lexcontrast.model import Model
from lexcontrast.progress import progress

_WORDS_PER_STEP = 1024


def nearest_rows(
    model: Model, rows: Sequence[int], topn: int, min_similarity: float = -1.0
) -> Iterator[tuple[int, list[int]]]:
    """Each of `rows`, with those of its `topn` nearest rows that reach `min_similarity`."""
    if topn < 1:
        raise InputError(f"topn must be at least 1, not {topn}.")
    if not -1 <= min_similarity <= 1:
        raise InputError(f"min_similarity must be from -1 to 1, not {min_similarity}.")
    # NaN is near nothing, so an audit would pass.
    check_finite("The model", model.index_to_key, model.vectors)
    with progress("Finding neighbours", len(rows), "words") as advance:
        for start in range(0, len(rows), _WORDS_PER_STEP):
            asked = list(rows[start : start + _WORDS_PER_STEP])
            found, cosines = model.nearest(model.vectors[asked], topn, exclude=asked)
            kept = ((found >= 0) & (cosines.clip(-1, 1) >= min_similarity)).sum(axis=1).tolist()
            for row, near, count in zip(asked, found.tolist(), kept, strict=True):
                yield row, near[:count]
            advance(len(asked))
