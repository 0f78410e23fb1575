"""From the tables that the loop left to vectors with contrast, in any earlier model's space."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.contrast.objectives import Graded
from lexcontrast.contrast.updating import carry_over, rotate_onto
from lexcontrast.errors import InputError
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.model import Model
from lexcontrast.training import state
from lexcontrast.training.continuing import Counts
from lexcontrast.training.linking import no_links
from lexcontrast.training.plan import Plan
from lexcontrast.training.teachers import as_teacher
from lexcontrast.weights import Table

# The built-in pairs differ a little from one release of this package to the next.
_SHARE_OF_LINKS_THAT_MAY_GO = 0.05


class Finisher:
    """Settles, before any training, whether a map is to be fitted or an earlier model's kept."""

    def __init__(self, plan: Plan, objective: Graded, links: Links, workers: int) -> None:
        self._objective, self._start, self._teacher = objective, plan.start, plan.teacher
        self._options = {"seed": plan.settings.seed, "workers": workers}
        self.links = links
        self.teacher: dict[str, Any] | None = plan.teacher and plan.teacher.description
        # Where the earlier map is kept, the rows whose links have yet to take effect.
        self._newly_linked: NDArray[np.bool_] | None = None
        if plan.start is not None:
            self._compare(plan.start, plan)

    def finish(
        self, vectors: Table, contexts: Table, counts: Counts, totals: Counts
    ) -> ContrastMap:
        """Rewrite `vectors`. `counts` are this run's, and `totals` add the earlier model's."""
        start = self._start
        if start is None:
            return self._fit(vectors, contexts, self.links, totals)
        if self._newly_linked is None:
            if state.is_mapped(start):
                refitted = self._fit(vectors, contexts, self.links, totals)
                return rotate_onto(refitted, vectors, start.vectors)
            return self._fit(vectors, None, self.links, None if start.counts is None else totals)

        contrast_map = start.contrast_map or self._recovered_map(start)
        if state.is_mapped(start):
            contrast_map = carry_over(
                contrast_map, start.corpus_tables(), vectors, contexts, counts > 0
            )
        else:
            # Its vectors were trained as they stood, contrast and all.
            contrast_map = contrast_map.over(vectors)
        self._objective.revise(
            vectors, self.links, contrast_map, self._newly_linked, **self._options
        )
        return contrast_map

    def _fit(
        self, vectors: Table, contexts: Table | None, links: Links, counts: Counts | None
    ) -> ContrastMap:
        return self._objective.finish(
            vectors, contexts, links, counts=counts, teacher=self._teacher, **self._options
        )

    def _recovered_map(self, model: Model) -> ContrastMap:
        """Files of format version 1 have no map, but all that it was fitted to."""
        words, contexts = model.corpus_tables()
        words = np.array(words, np.float32)
        contexts = None if contexts is None else np.array(contexts, np.float32)
        links = replace(_links_of(model, model.index_to_key), language=self.links.language)
        fitted = self._fit(words, contexts, links, model.counts)
        return rotate_onto(fitted, words, model.vectors).over(model.vectors)

    def _compare(self, start: Model, plan: Plan) -> None:
        saved = start.settings or {}
        had_teacher = saved.get("teacher")
        self.teacher = self.teacher or had_teacher
        had_contrast = start.contrast_map or start.lexicon is not None
        before, links = _links_of(start, self.links.words), self.links
        is_gone = ~np.isin(_keys(before), _keys(links))
        if (
            had_contrast
            and (saved.get("objective"), saved.get("contrast"))
            == ("graded", plan.settings.contrast)
            and had_teacher == self.teacher
            and not (is_gone & before.is_own).any()
            and is_gone.sum() <= _SHARE_OF_LINKS_THAT_MAY_GO * len(before)
        ):
            self._keep_map(len(start), ~np.isin(_keys(links), _keys(before)), plan.adds_wordnet)
        elif had_teacher and self._teacher is None:
            if had_teacher["kind"] != "encoder":
                raise InputError(
                    "With another lexicon or contrast, the model's teacher must be asked again. "
                    "Give the same teacher (--teacher)."
                )
            self._teacher = as_teacher(had_teacher["name"])

    def _keep_map(self, old_words: int, is_fresh: NDArray[np.bool_], adds_wordnet: bool) -> None:
        """A later release's built-in pairs move no old word, unless the caller asked for more."""
        links = self.links
        is_asked = is_fresh & (links.is_own | adds_wordnet)
        self._newly_linked = np.arange(len(links.words)) >= old_words
        self._newly_linked[links.ends[is_asked]] = True
        self.links = links.select(~is_fresh | self._newly_linked[links.ends].any(axis=1))


def _links_of(model: Model, words: list[str]) -> Links:
    """The links that a model was trained with, over a vocabulary that starts with its own."""
    if model.lexicon is None:
        return no_links(words)
    links, rows = model.lexicon.links, model.key_to_index
    return links.renamed(words, np.array([rows.get(word, -1) for word in links.words], np.int32))


def _keys(links: Links) -> NDArray[np.int64]:
    return links.pair_keys() * len(Kind) + links.kinds
