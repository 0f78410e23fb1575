"""What training/run.py imports until it takes an objective."""

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.contrast.objectives import Graded
from lexcontrast.lexicon.links import Links
from lexcontrast.weights import Table


def loop_contrast(
    table: Table, dimensions: int, links: Links, kept_counts: NDArray[np.floating], contrast: float
) -> _core.Contrast:
    return Graded(contrast=contrast).in_loop(table, dimensions, links, kept_counts)
