"""Contrast for the words that the lexicon lists: graded pulls and pushes, in native code."""

from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.contrast.gradient import Forces, native_contrast
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.norms import unit
from lexcontrast.weights import Table, row_blocks, zero_table

# The sweeps stop short of convergence, so that words keep something of where they started.
SWEEPS = 20
SWEEP_RATE = 1.0
# In the loop the whole vector moves, so its targets are milder: cosines from 0 to this.
LOOP_TARGET = 0.6
LOOP_STEPS_PER_EPOCH = 100
# In a small corpus nearly every word is rare, and a step at each would cost half the training.
LOOP_MOST_CHANCE = 0.25
_PARTNERS_PER_STEP = 5


def forces(links: Links) -> tuple[Forces, Forces]:
    """A stronger link pulls harder and further. A word with many links gives each less say."""
    rows = len(links.words)

    def of(chosen: Links, targets: NDArray[np.float32]) -> Forces:
        load = 1 + np.bincount(chosen.ends.ravel(), np.repeat(chosen.strengths, 2), rows)
        weights = chosen.strengths / (load[chosen.ends[:, 0]] * load[chosen.ends[:, 1]]) ** 0.25
        return Forces(chosen.ends, np.where(chosen.is_own, 1, weights), targets)

    alike = links.select((links.kinds == Kind.SYNONYM) | (links.kinds == Kind.KIN))
    opposed = links.select(links.kinds == Kind.ANTONYM)
    return of(alike, np.sqrt(alike.strengths)), of(opposed, -opposed.strengths)


def loop_contrast(
    table: Table, dimensions: int, links: Links, kept_counts: NDArray[np.floating], contrast: float
) -> _core.Contrast:
    """The gradient for the training loop. Common words skip most steps, so rare ones get a say."""
    pulls, pushes = forces(links)
    is_linked = pulls.degrees(len(table)) + pushes.degrees(len(table)) > 0
    chances = is_linked * np.minimum(
        LOOP_STEPS_PER_EPOCH / np.maximum(kept_counts, 1), LOOP_MOST_CHANCE
    )
    pulls = pulls._replace(targets=pulls.targets * LOOP_TARGET)
    pushes = pushes._replace(targets=(1 + pushes.targets) * LOOP_TARGET)
    return native_contrast(table, dimensions, pulls, pushes, chances, strength=contrast)


def settle(
    vectors: Table,
    rows: NDArray[np.intp],
    dimensions: int,
    pulls: Forces,
    pushes: Forces,
    random: np.random.Generator,
    workers: int,
) -> Table:
    """The leading axes of these rows, as unit vectors, after sweeps over the links among them."""
    table, blocks = zero_table(len(rows), dimensions), row_blocks(len(rows), dimensions)
    settled = table[:, :dimensions]
    for block in blocks:
        settled[block] = unit(vectors[rows[block], :dimensions])
    degrees = pulls.degrees(len(rows)) + pushes.degrees(len(rows))
    contrast = native_contrast(table, dimensions, pulls, pushes, degrees > 0, strength=1.0)
    visits = np.ceil(np.sqrt(degrees / _PARTNERS_PER_STEP)).astype(int)
    words = np.repeat(np.arange(len(rows), dtype=np.uint32), visits)
    with ThreadPoolExecutor(workers) as pool:
        for sweep in range(SWEEPS):
            shares = np.array_split(random.permutation(words), workers)
            rate, seeds = SWEEP_RATE * (1 - sweep / SWEEPS), random.integers(2**63, size=workers)
            list(pool.map(contrast.step, shares, repeat(rate), seeds.tolist()))
    for block in blocks:
        settled[block] = unit(settled[block])
    return settled
