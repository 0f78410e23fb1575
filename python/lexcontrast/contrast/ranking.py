"""An order of the words, best known first, that owes nothing to the order of their rows."""

import zlib

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon.links import Links

# About how many of a corpus's commoner words a wordnet lists for each that it does not.
_LISTED_PER_UNLISTED = 2


def best_known_first(links: Links, counts: NDArray[np.int64] | None) -> NDArray[np.intp]:
    """By count. Without counts, a word with more links is taken to be commoner, and the unlisted
    words come between the listed ones in an order as good as random."""
    spelt = (word.encode(errors="surrogatepass") for word in links.words)
    ties = np.fromiter(map(zlib.crc32, spelt), np.int64, len(links.words))
    if counts is not None:
        return np.lexsort((ties, -counts))
    degrees = np.bincount(links.ends.ravel(), minlength=len(ties))
    order, listed = np.lexsort((ties, -degrees)), np.count_nonzero(degrees)
    places = np.r_[np.arange(listed), _LISTED_PER_UNLISTED * np.arange(len(ties) - listed)]
    return order[np.argsort(places, kind="stable")]


def among(links: Links, rows: NDArray[np.intp]) -> Links:
    """The links, numbered as `rows` is and sorted, so that their given order does not matter."""
    places = np.full(len(links.words), -1, np.int32)
    places[rows] = np.arange(len(rows))
    renamed = links.renamed([links.words[row] for row in rows.tolist()], places)
    return renamed.select(np.argsort(renamed.pair_keys()))
