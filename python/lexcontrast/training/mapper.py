"""From corpus vectors to vectors with contrast: by a new map, or by an earlier model's."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.contrast.objectives import Graded
from lexcontrast.contrast.updating import carry_over, rotate_onto
from lexcontrast.errors import InputError
from lexcontrast.formats.tensors import Arrays
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.model import Model
from lexcontrast.training import state
from lexcontrast.training.continuing import Counts
from lexcontrast.training.plan import Plan
from lexcontrast.training.teachers import as_teacher
from lexcontrast.weights import Table

# The built-in pairs differ a little from one release of this package to the next.
_SHARE_OF_LINKS_THAT_MAY_GO = 0.05


class Mapper:
    """Which of the two it will be is settled before any training, since either may be refused."""

    def __init__(
        self, plan: Plan, objective: Graded, links: Links, counts: Counts | None, workers: int
    ) -> None:
        self._objective, self._start, self._teacher = objective, plan.start, plan.teacher
        self._counts, self._options = counts, {"seed": plan.settings.seed, "workers": workers}
        self.links = links
        self.teacher: dict[str, Any] | None = plan.teacher and plan.teacher.description
        # Where the earlier map is kept, the rows whose links have yet to take effect.
        self._newly_linked: NDArray[np.bool_] | None = None
        if plan.start is not None and state.has_contrast(plan.start):
            self._compare(plan.start, plan)

    def apply(
        self, vectors: Table, contexts: Table | None, is_moved: NDArray[np.bool_]
    ) -> tuple[ContrastMap, Arrays]:
        """Rewrite `vectors`, and spoil `contexts`. Gives the map, and the state to keep."""
        start = self._start
        if start is None:
            assert contexts is not None
            return self._fit(vectors, contexts, self.links), state.of_packed(contexts)
        if not state.has_contrast(start):
            # With no context vectors, the fit answers in the axes that the model has.
            kept = state.of_mapped(vectors, contexts)
            return self._fit(vectors, None, self.links), kept
        if self._newly_linked is None:
            return self._refit(start, vectors, contexts)

        contrast_map, kept = start.contrast_map or self._recovered_map(start), {}
        if state.is_mapped(start):
            earlier, later = start.corpus_tables(), (vectors, contexts)
            finished = carry_over(contrast_map, earlier, later, is_moved)
            kept = state.of_mapped(vectors, contexts)
            vectors[:] = finished
        contrast_map = contrast_map.over(vectors)
        self._objective.revise(
            vectors, self.links, contrast_map, self._newly_linked, **self._options
        )
        return contrast_map, kept

    def _fit(self, vectors: Table, contexts: Table | None, links: Links) -> ContrastMap:
        counts = None if self._counts is None else self._counts[: len(vectors)]
        return self._objective.finish(
            vectors, contexts, links, counts=counts, teacher=self._teacher, **self._options
        )

    def _refit(
        self, start: Model, vectors: Table, contexts: Table | None
    ) -> tuple[ContrastMap, Arrays]:
        used_contexts = start.contrast_map is None or start.contrast_map.relatedness is not None
        if used_contexts and contexts is not None:
            fitted, kept = self._fit(vectors, contexts, self.links), state.of_packed(contexts)
        else:
            kept = state.of_mapped(vectors, contexts)
            fitted = self._fit(vectors, None, self.links)
        return rotate_onto(fitted, vectors, start.vectors), kept

    def _recovered_map(self, model: Model) -> ContrastMap:
        """Files of format version 1 have no map, but all that it was fitted to."""
        words, contexts = (
            None if table is None else np.array(table, np.float32)
            for table in model.corpus_tables()
        )
        assert words is not None
        links = replace(_links_of(model, model.index_to_key), language=self.links.language)
        fitted = self._fit(words, contexts, links)
        return rotate_onto(fitted, words, model.vectors).over(model.vectors)

    def _compare(self, start: Model, plan: Plan) -> None:
        saved, before = start.settings or {}, _links_of(start, self.links.words)
        had_teacher = saved.get("teacher")
        self.teacher = self.teacher or had_teacher
        is_fresh = ~np.isin(_keys(self.links), _keys(before))
        is_gone = ~np.isin(_keys(before), _keys(self.links)) & plan.replaces_pairs
        is_same_fit = (
            (saved.get("contrast"), had_teacher) == (plan.settings.contrast, self.teacher)
            and not (is_gone & before.is_own).any()
            and is_gone.sum() <= _SHARE_OF_LINKS_THAT_MAY_GO * len(before)
        )
        if is_same_fit:
            self._keep_map(len(start), is_fresh, plan.adds_pairs)
        elif not state.is_mapped(start):
            raise InputError(
                "This model has contrast but not the vectors that it was made from, so pairs can "
                "be added, but its contrast, teacher and old pairs must stay. Start from those "
                "vectors, or from a model that was not saved compact."
            )
        elif had_teacher and self._teacher is None:
            if had_teacher["kind"] != "encoder":
                raise InputError(
                    "With another lexicon or contrast, the model's teacher must be asked again. "
                    "Give the same teacher."
                )
            self._teacher = as_teacher(had_teacher["name"])

    def _keep_map(self, old_words: int, is_fresh: NDArray[np.bool_], adds_pairs: bool) -> None:
        """A later release's built-in pairs move no old word, unless the caller asked for more."""
        links = self.links
        self._newly_linked = np.arange(len(links.words)) >= old_words
        self._newly_linked[links.ends[is_fresh & (links.is_own | adds_pairs)]] = True
        self.links = links.select(~is_fresh | self._newly_linked[links.ends].any(axis=1))


def _links_of(model: Model, words: list[str]) -> Links:
    """The links that a model was trained with, over a vocabulary that starts with its own."""
    if model.lexicon is None:
        return Links.none_among(words)
    links, rows = model.lexicon.links, model.key_to_index
    return links.renamed(words, np.array([rows.get(word, -1) for word in links.words], np.int32))


def _keys(links: Links) -> NDArray[np.int64]:
    return (links.pair_keys() * len(Kind) + links.kinds) * 2 + links.is_own
