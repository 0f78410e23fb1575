"""What training/run.py imports until it takes an objective."""

from lexcontrast.contrast.objectives import Graded
from lexcontrast.lexicon.links import Links
from lexcontrast.weights import Table


def finish(
    vectors: Table,
    contexts: Table | None,
    links: Links,
    *,
    contrast: float,
    is_english: bool,
    seed: int,
    workers: int,
) -> None:
    Graded(contrast=contrast).finish(vectors, contexts, links, seed=seed, workers=workers)
