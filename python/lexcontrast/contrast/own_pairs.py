"""The user's pairs hold on whole vectors, however little the corpus says of their words."""

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.algebra import as_long_as
from lexcontrast.contrast.gradient import Forces
from lexcontrast.contrast.sweeps import sweep
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.norms import unit
from lexcontrast.weights import Table, row_blocks

_SWEEPS = 20
# Two words that have the same vector have no gradient to part them.
_NUDGE = 1e-2


def enforce(
    vectors: Table,
    rows: NDArray[np.intp],
    links: Links,
    contrast: float,
    random: np.random.Generator,
    still: NDArray[np.bool_] | None = None,
) -> None:
    """`links` and `still` are numbered as `rows` is."""
    own = links.select(links.is_enforced)
    if not len(own):
        return
    used, own = np.unique(own.ends), own.trimmed()
    rows, is_still = rows[used], np.zeros(len(used), bool) if still is None else still[used]
    pulls, pushes = (
        Forces(ends, np.ones(len(ends)), np.full(len(ends), target))
        for kind, target in _targets(contrast).items()
        for ends in [own.ends[own.kinds == kind]]
    )
    start = unit(vectors[rows])
    start += _NUDGE * unit(random.standard_normal(start.shape, np.float32))
    swept = sweep(start, np.arange(len(rows)), None, (pulls, pushes), _SWEEPS, random, 1, is_still)
    vectors[rows[~is_still]] = as_long_as(swept[~is_still], vectors[rows[~is_still]])


def misses(vectors: Table, own: Links, contrast: float) -> NDArray[np.floating]:
    """By how much each of these pairs' cosines is on the wrong side of its target."""
    cosines, targets = np.empty(len(own)), _targets(contrast)
    for block in row_blocks(len(own), vectors.shape[1]):
        cosines[block] = np.vecdot(*unit(vectors[own.ends[block].T]))
    is_alike = own.kinds == Kind.SYNONYM
    return np.where(is_alike, targets[Kind.SYNONYM] - cosines, cosines - targets[Kind.ANTONYM])


def _targets(contrast: float) -> dict[Kind, float]:
    """At the default contrast, synonyms are brought to 0.9 and antonyms to -0.2."""
    return {Kind.SYNONYM: min(1.8 * contrast, 0.95), Kind.ANTONYM: max(1 - 2.4 * contrast, -0.5)}
