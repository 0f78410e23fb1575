"""The fitted step: from corpus vectors to vectors with contrast, in place."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from lexcontrast.contrast import listed, unlisted, word_forms
from lexcontrast.contrast.relatedness import Relatedness
from lexcontrast.lexicon.links import Links
from lexcontrast.norms import unit
from lexcontrast.weights import Table, row_blocks

# Contrast takes this share of the axes, and this share of each cosine. With fewer axes, unrelated
# words collide there by chance.
CONTRAST_AXES = 0.6
CONTRAST_SHARE = 0.46
# A prefix such as `in` negates only if the corpus finds the two words this related.
AFFIX_COSINE = 0.25

Rows = NDArray[np.intp]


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
    """Rewrite `vectors`. `contexts` becomes both original tables, in half precision."""
    # The products are small, and BLAS's own threads would spin for each other on a busy machine.
    with threadpool_limits(1), ThreadPoolExecutor(workers) as pool:
        step = _Step(vectors, contrast, np.random.default_rng(seed), pool, workers)
        step.turn_to_principal_axes(contexts)
        if contrast > 0 and len(links):
            step.add_contrast(
                word_forms.with_own_inflections(links) if is_english else links, is_english
            )


@dataclass
class _Step:
    vectors: Table
    contrast: float
    random: np.random.Generator
    pool: ThreadPoolExecutor
    workers: int

    @property
    def size(self) -> int:
        """The number of leading axes that hold contrast."""
        return max(int(self.vectors.shape[1] * CONTRAST_AXES), 1)

    def turn_to_principal_axes(self, contexts: Table | None) -> None:
        relatedness = Relatedness(self.vectors, contexts)

        def turn(block: slice) -> None:
            tables = [table[block] for table in (self.vectors, contexts) if table is not None]
            related = relatedness(*tables)
            if contexts is not None:
                contexts[block].view(np.float16)[:] = np.hstack(tables)
            self.vectors[block] = related

        self._in_blocks(turn, *self.vectors.shape)

    def add_contrast(self, links: Links, is_english: bool) -> None:
        vectors, size = self.vectors, self.size
        is_unlisted = np.bincount(links.ends.ravel(), minlength=len(vectors)) == 0
        pairs = word_forms.negated_pairs(links.words, is_unlisted & is_english)
        negated, stems = pairs[np.vecdot(*vectors[pairs.T]) > AFFIX_COSINE].T
        # From here on, `links` and what is made from them are numbered as `rows` is.
        rows, links = np.flatnonzero(~is_unlisted), links.trimmed()
        before, negated_before = vectors[rows], vectors[negated]

        self._spread_contrast(rows, links, is_unlisted)
        opposed = unit(vectors[negated, :size])
        opposed /= 2
        opposed -= unit(vectors[stems, :size])
        vectors[negated] = _blend(negated_before, unit(opposed), self.contrast)
        self._enforce_own_pairs(rows, links.select(links.is_own))
        word_forms.follow_lemmas(vectors, rows, before, links)

    def _spread_contrast(self, rows: Rows, links: Links, is_unlisted: NDArray[np.bool_]) -> None:
        vectors, size = self.vectors, self.size
        pulls, pushes = listed.forces(links)
        contrasts = listed.settle(vectors, rows, size, pulls, pushes, self.random, self.workers)
        linked = np.flatnonzero(pulls.degrees(len(rows)) + pushes.degrees(len(rows)))

        has_examples = min(len(pulls.ends), len(pushes.ends)) >= unlisted.FEWEST_PAIRS
        if has_examples and size < vectors.shape[1]:
            inference = unlisted.Inference(
                vectors, rows, contrasts, pulls, pushes, self.random, self.workers
            )
            trust = inference.trust(vectors) * is_unlisted
            trusted = np.flatnonzero(trust)

            def infer(block: slice) -> None:
                now = trusted[block]
                inferred = inference.contrasts(vectors[now])
                vectors[now] = _blend(vectors[now], inferred, self.contrast * trust[now, None])

            self._in_blocks(infer, len(trusted), unlisted.LENDERS // 2)

        def place(block: slice) -> None:
            now = linked[block]
            vectors[rows[now]] = _blend(vectors[rows[now]], contrasts[now], self.contrast)

        self._in_blocks(place, len(linked), vectors.shape[1])

    def _enforce_own_pairs(self, rows: Rows, own: Links) -> None:
        """The user's pairs hold on whole vectors, however little the corpus says of their words."""
        if not len(own):
            return
        rows, width = rows[np.unique(own.ends)], self.vectors.shape[1]
        pulls, pushes = listed.forces(own.trimmed())
        # At the default contrast, synonyms are brought to 0.9 and antonyms to -0.2.
        near, far = min(1.8 * self.contrast, 0.95), max(1 - 2.4 * self.contrast, -0.5)
        pulls = pulls._replace(targets=np.full(len(pulls.ends), near))
        pushes = pushes._replace(targets=np.full(len(pushes.ends), far))
        self.vectors[rows] = listed.settle(self.vectors, rows, width, pulls, pushes, self.random, 1)

    def _in_blocks(self, job: Callable[[slice], None], rows: int, width: int) -> None:
        list(self.pool.map(job, row_blocks(rows, width)))


def _blend(related: Table, contrasts: Table, contrast: float | NDArray[np.floating]) -> Table:
    """At a contrast of 0.5 the leading axes are `contrasts`; at 0 the corpus's vector is whole."""
    rest = unit(related[:, contrasts.shape[1] :])
    joined = np.hstack([CONTRAST_SHARE**0.5 * contrasts, (1 - CONTRAST_SHARE) ** 0.5 * rest])
    return unit(related + np.asarray(2 * contrast, np.float32) * (joined - related))
