"""Fitting the map, and giving a table contrast in place."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from lexcontrast.contrast import unlisted, word_forms
from lexcontrast.contrast.gradient import graded_forces
from lexcontrast.contrast.mapping import Anchors, ContrastMap, Subspace
from lexcontrast.contrast.relatedness import Relatedness
from lexcontrast.contrast.sweeps import sweep
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.lexicon import english
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.norms import lengths, unit
from lexcontrast.weights import Table, row_blocks


@dataclass(frozen=True)
class Constants:
    contrast: float = 0.5
    contrast_axes: float = 0.6
    contrast_share: float = 0.46
    context_share: float = 0.5
    sweeps: int = 20
    sibling_push: float = 0.3
    affix_cosine: float = 0.25


def fit(
    constants: Constants,
    vectors: Table,
    contexts: Table | None,
    links: Links,
    counts: NDArray[np.int64] | None,
    teacher: Teacher | None,
    seed: int,
    workers: int,
) -> ContrastMap:
    random, width = np.random.default_rng(seed), vectors.shape[1]
    is_english = not links.is_own.all() and english.looks_english(links.words, counts)
    if is_english:
        links = word_forms.with_own_inflections(links)
    is_listed = np.bincount(links.ends.ravel(), minlength=len(vectors)) > 0
    rows = np.flatnonzero(is_listed)
    with threadpool_limits(1), ThreadPoolExecutor(workers) as pool:

        def in_blocks(job: Callable[[slice], None], count: int) -> None:
            list(pool.map(job, row_blocks(count, width)))

        sample = np.arange(min(len(vectors), 30_000))
        relatedness = Relatedness.fit(vectors, contexts, sample, constants.context_share)
        size = max(int(width * constants.contrast_axes), 1)
        numbers = np.array([size, constants.contrast_share, constants.contrast], np.float32)
        subspace = Subspace(relatedness.axes.T, numbers)
        keys = np.empty((len(rows), width), np.int8)
        for block in row_blocks(len(rows), width):
            keys[block] = np.round(127 * relatedness(vectors[rows[block]], None))

        def relate(block: slice) -> None:
            related = relatedness(vectors[block], None if contexts is None else contexts[block])
            if contexts is not None:
                contexts[block].view(np.float16)[:] = np.hstack([vectors[block], contexts[block]])
            vectors[block] = related

        in_blocks(relate, len(vectors))
        inference = None
        if constants.contrast > 0 and len(links):
            pairs = word_forms.negated_pairs(links, np.flatnonzero(~is_listed & is_english))
            negated, stems = pairs[np.vecdot(*vectors[pairs.T]) > constants.affix_cosine].T
            listed, before, negated_before = links.trimmed(), vectors[rows], vectors[negated]
            forces = graded_forces(listed, constants.sibling_push)
            swept = sweep(vectors, rows, size, forces, constants.sweeps, random, workers)
            if min(len(side.ends) for side in forces) >= unlisted.FEWEST_PAIRS and size < width:
                inference = unlisted.Inference.fit(vectors, rows, size, forces, random, workers)
                trust = inference.trust(vectors) * ~is_listed
                for block in row_blocks(len(trusted := np.flatnonzero(trust)), width):
                    now = trusted[block]
                    inferred = inference.contrasts(vectors[now])
                    vectors[now] = subspace.blend(vectors[now], inferred, trust[now, None])
            linked = np.flatnonzero(sum(side.degrees(len(rows)) for side in forces))
            for block in row_blocks(len(linked), width):
                now = linked[block]
                vectors[rows[now]] = subspace.blend(vectors[rows[now]], swept[now])
            vectors[negated] = subspace.negate(negated_before, vectors[stems])
            _enforce_own_pairs(constants, vectors, links, random)
            word_forms.follow_lemmas(vectors, rows, before, listed)

        def restore(block: slice) -> None:
            vectors[block] = vectors[block] @ subspace.axes

        in_blocks(restore, len(vectors))
    anchors = Anchors(rows.astype(np.int32), keys)
    return ContrastMap(relatedness, subspace, anchors, inference, vectors)


def revise(
    constants: Constants,
    vectors: Table,
    links: Links,
    contrast_map: ContrastMap,
    moving: NDArray[np.bool_],
    seed: int,
    workers: int,
) -> None:
    if constants.contrast == 0:
        return
    random, subspace = np.random.default_rng(seed), contrast_map.subspace
    active = links.select(moving[links.ends].any(axis=1) & (links.kinds != Kind.INFLECTION))
    rows = np.unique(active.ends)
    if len(rows):
        related = unit(vectors[rows]) @ subspace.axes.T
        forces = graded_forces(active.trimmed(), constants.sibling_push)
        places, free = np.arange(len(rows)), moving[rows]
        swept = sweep(
            related, places, subspace.size, forces, constants.sweeps, random, workers, ~free
        )
        moved = subspace.blend(related[free], swept[free]) @ subspace.axes
        vectors[rows[free]] = moved * lengths(vectors[rows[free]])[:, None]
    _enforce_own_pairs(constants, vectors, links, random)


def _enforce_own_pairs(
    constants: Constants, vectors: Table, links: Links, random: np.random.Generator
) -> None:
    """The user's pairs hold on whole vectors, however little the corpus says of their words."""
    own = links.select(links.is_own)
    if not len(own):
        return
    rows = np.unique(own.ends)
    pulls, pushes = graded_forces(own.trimmed(), constants.sibling_push)
    # At the default contrast, synonyms are brought to 0.9 and antonyms to -0.2.
    near, far = min(1.8 * constants.contrast, 0.95), max(1 - 2.4 * constants.contrast, -0.5)
    pulls = pulls._replace(targets=np.full(len(pulls.ends), near))
    pushes = pushes._replace(targets=np.full(len(pushes.ends), far))
    vectors[rows] = sweep(vectors, rows, vectors.shape[1], (pulls, pushes), 20, random, 1)
