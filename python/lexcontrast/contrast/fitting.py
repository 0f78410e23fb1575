"""Fitting the map, which gives a table contrast in place. docs/method.md has the steps."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from lexcontrast.contrast import own_pairs, ranking, word_forms
from lexcontrast.contrast.algebra import centre_of, centred
from lexcontrast.contrast.anchors import Anchors, keys_of
from lexcontrast.contrast.gradient import graded_forces
from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.contrast.relatedness import Relatedness, pack_tables
from lexcontrast.contrast.subspace import Subspace
from lexcontrast.contrast.sweeps import sweep
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.contrast.teaching import Teaching, teach
from lexcontrast.contrast.unlisted import FEWEST_EXAMPLES, Inference, Ordinariness, learn_pairs
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.norms import Floats, lengths, unit
from lexcontrast.weights import Table, row_blocks

if TYPE_CHECKING:
    from lexcontrast.contrast.objectives import Graded

Rows = NDArray[np.intp]

# The linear fits see this many of the best known words.
_ROWS_SAMPLED = 25_000
_ROWS_FOR_CENTRES = 10_000
# A block's temporaries should stay in a core's cache.
_FLOATS_PER_BLOCK = 1 << 17
# A teacher with little time takes an ordinary word before a name this many times as common.
_NAME_HANDICAP = 3


def fit(
    objective: Graded,
    vectors: Table,
    contexts: Table | None,
    links: Links,
    counts: NDArray[np.int64] | None,
    teacher: Teacher | None,
    seed: int,
    workers: int,
) -> ContrastMap:
    # The products are small, and BLAS's own threads would spin for each other on a busy machine.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(workers) as pool:
        return _Fit(objective, vectors, links, counts, seed, pool, workers).run(contexts, teacher)


class _Fit:
    def __init__(
        self,
        objective: Graded,
        vectors: Table,
        links: Links,
        counts: NDArray[np.int64] | None,
        seed: int,
        pool: ThreadPoolExecutor,
        workers: int,
    ) -> None:
        self._objective, self._vectors = objective, vectors
        self._pool, self._workers = pool, workers
        self._random = np.random.default_rng(seed)
        # A zero row is padding, or a word with no vector. It takes no part.
        has_vector = lengths(vectors) > 0
        if not has_vector.all():
            links = links.select(has_vector[links.ends[:, 0]] & has_vector[links.ends[:, 1]])
        self._links = links
        order = ranking.best_known_first(self._links, counts)
        self._order = order[has_vector[order]]
        self._sample = self._order[:_ROWS_SAMPLED]
        self._thin_sample = self._sample[:: len(self._sample) // _ROWS_FOR_CENTRES + 1]
        self._is_listed = self._has(self._links.ends)
        self._ordinariness = np.ones(len(vectors), np.float32)

    def run(self, contexts: Table | None, teacher: Teacher | None) -> ContrastMap:
        objective, vectors = self._objective, self._vectors
        # Which words a teacher knows is found only after their corpus vectors are gone.
        keyed = np.flatnonzero(self._is_listed | (teacher is not None))
        keys, centre = self._keys(keyed)
        relatedness = None if contexts is None else self._relate(contexts)
        self._pool_forms()
        ordinariness = self._rate_ordinariness()
        teaching, is_taught = self._teach(teacher) if teacher else (None, self._is_listed)
        subspace = Subspace.fit(
            unit(vectors[self._sample]),
            axes_share=objective.contrast_axes,
            share=objective.contrast_share,
            whitening=objective.whitening,
            contrast=objective.contrast,
        )
        inference = None
        if objective.contrast > 0 and len(self._links):
            inference = self._add_contrast(subspace, can_infer=ordinariness is not None)
        is_anchor = (self._is_listed | is_taught)[keyed]
        anchors = Anchors(keyed[is_anchor].astype(np.int32), keys[is_anchor], centre)
        return ContrastMap(
            vectors, subspace, anchors, relatedness, ordinariness, teaching, inference
        )

    def _keys(self, rows: Rows) -> tuple[NDArray[np.uint8], Floats]:
        vectors = self._vectors
        centre = centre_of(unit(vectors[self._thin_sample]))
        keys = np.empty((len(rows), (vectors.shape[1] + 1) // 2), np.uint8)

        def key(block: slice) -> None:
            keys[block] = keys_of(centred(vectors[rows[block]], centre))

        self._in_blocks(key, len(rows))
        return keys, centre

    def _relate(self, contexts: Table) -> Relatedness:
        vectors, sample, share = self._vectors, self._thin_sample, self._objective.context_share
        relatedness = Relatedness.fit(vectors[sample], contexts[sample], share)

        def relate(block: slice) -> None:
            related = relatedness(vectors[block], contexts[block])
            pack_tables(vectors, contexts, block)
            vectors[block] = related

        self._in_blocks(relate, len(vectors))
        return relatedness

    def _pool_forms(self) -> None:
        objective, links = self._objective, self._links
        # Only a wordnet has a language. The user's pairs alone move no other word.
        if links.language is not None and objective.contrast > 0 and objective.pooling > 0:
            # By Zipf's law, this goes as the square root of a word's count.
            evidence = np.zeros(len(self._vectors), np.float32)
            evidence[self._order] = (10 + np.arange(len(self._order))) ** -0.5
            word_forms.pool_forms(self._vectors, links, evidence, objective.pooling)

    def _rate_ordinariness(self) -> Ordinariness | None:
        """Only a wordnet is a fair sample of a language. The user's pairs say nothing of others."""
        vectors, links = self._vectors, self._links
        theirs = links.select(links.sources == Source.WORDNET)
        is_listed = self._has(theirs.ends)[self._sample]
        if min(is_listed.sum(), np.sum(theirs.kinds != Kind.INFLECTION)) < FEWEST_EXAMPLES:
            return None
        ordinariness = Ordinariness.fit(unit(vectors[self._sample]), is_listed)

        def rate(block: slice) -> None:
            self._ordinariness[block] = ordinariness(unit(vectors[block]))

        self._in_blocks(rate, len(vectors))
        return ordinariness

    def _teach(self, teacher: Teacher) -> tuple[Teaching | None, NDArray[np.bool_]]:
        ordinariness, words = self._ordinariness, self._links.words
        is_ordinary = ((ordinariness > 0.5) | self._is_listed)[self._order]
        turns = np.arange(len(self._order)) * np.where(is_ordinary, 1, _NAME_HANDICAP)
        order = self._order[np.argsort(turns, kind="stable")]
        return teach(
            self._objective, teacher, self._vectors, words, order, ordinariness, self._in_blocks
        )

    def _add_contrast(self, subspace: Subspace, can_infer: bool) -> Inference | None:
        objective, vectors, random = self._objective, self._vectors, self._random
        everywhere = np.ones(len(vectors), bool)
        pairs = word_forms.negated_pairs(vectors, self._links, everywhere, objective.affix_cosine)
        # From here on, `links` and what is made from them are numbered as `rows` is.
        rows = self._order[self._is_listed[self._order]]
        links = ranking.among(self._links, rows)
        forces = graded_forces(links, objective.sibling_push)
        can_infer &= min(len(side.ends) for side in forces) >= FEWEST_EXAMPLES
        learning = None
        if can_infer and objective.inferred_share > 0 and len(subspace.scales):
            # The network can use only one thread, so the others sweep meanwhile.
            (stream,) = random.spawn(1)
            learning = self._pool.submit(learn_pairs, vectors, rows, forces, subspace, stream)
        axes, sweeps = subspace.axes[:, : subspace.size], objective.sweeps
        swept = sweep(vectors, rows, axes, forces, sweeps, random, self._workers, pool=self._pool)
        linked = np.flatnonzero(sum(side.degrees(len(rows)) for side in forces))

        inference = None
        if learning:
            weights = learning.result()
            inference = Inference.fit(weights, vectors, rows, swept, objective.inferred_share)
            self._infer_unlisted(inference, subspace)
            self._infer_judged(inference, subspace, rows[linked], swept, linked)

        def place(block: slice) -> None:
            now = linked[block]
            vectors[rows[now]] = subspace.blend(vectors[rows[now]], swept[now])

        following = word_forms.Following(vectors, self._links, everywhere)
        self._in_blocks(place, len(linked))
        negated, stems = pairs.T
        vectors[negated] = subspace.negate(vectors[negated], vectors[stems])
        own_pairs.enforce(vectors, rows, links, objective.contrast, random)
        following.follow_lemmas()
        return inference

    def _infer_unlisted(self, inference: Inference, subspace: Subspace) -> None:
        vectors, ordinariness = self._vectors, self._ordinariness
        unlisted = np.flatnonzero(~self._is_listed & (ordinariness > 0))

        def infer(block: slice) -> None:
            now = unlisted[block]
            vectors[now] = inference(vectors[now], ordinariness[now], subspace)

        self._in_blocks(infer, len(unlisted))

    def _infer_judged(
        self, inference: Inference, subspace: Subspace, rows: Rows, swept: Floats, places: Rows
    ) -> None:
        """A judge cannot tell an antonym from a sibling, so the network also speaks for a word
        that has only grown links. `swept[places]` are the contrasts of `rows`."""
        links = self._links
        is_sure = (links.sources != Source.GROWN) & (links.kinds != Kind.INFLECTION)
        is_judged = ~self._has(links.ends[is_sure])[rows]
        rows, places = rows[is_judged], places[is_judged]
        says = self._objective.inferred_beside_grown * self._ordinariness[rows, None]

        def infer(block: slice) -> None:
            inferred = inference.contrasts(self._vectors[rows[block]], subspace)
            swept[places[block]] = unit(swept[places[block]] + says[block] * inferred)

        self._in_blocks(infer, len(rows))

    def _has(self, rows: NDArray[np.integer]) -> NDArray[np.bool_]:
        return np.bincount(rows.ravel(), minlength=len(self._vectors)) > 0

    def _in_blocks(self, job: Callable[[slice], None], rows: int) -> None:
        list(self._pool.map(job, row_blocks(rows, self._vectors.shape[1], _FLOATS_PER_BLOCK)))
