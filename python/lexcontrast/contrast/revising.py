"""Enforcing some words' links on a table that has contrast already, with the rest held still."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast import own_pairs, word_forms
from lexcontrast.contrast.gradient import Forces, graded_forces
from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.contrast.sweeps import sweep
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.weights import Table

if TYPE_CHECKING:
    from lexcontrast.contrast.objectives import Graded

# Pairs that ask for more than geometry allows settle short of their targets, and are left there.
_TOLERATED_MISS = 0.1
# About the cosine, on the contrast axes, that a form has with its lemma in a fitted table.
_FORM_TARGET = 0.8


def revise(
    objective: Graded,
    vectors: Table,
    links: Links,
    contrast_map: ContrastMap,
    moving: NDArray[np.bool_],
    seed: int,
    workers: int,
) -> None:
    if objective.contrast == 0:
        return
    random, subspace = np.random.default_rng(seed), contrast_map.table_subspace
    own = links.select(links.is_enforced)
    is_broken = own_pairs.misses(vectors, own, objective.contrast) > _TOLERATED_MISS
    free = moving.copy()
    free[own.ends[is_broken & ~moving[own.ends].any(axis=1)]] = True
    forms, lemmas = links.ends[links.kinds == Kind.INFLECTION].T
    free[forms[free[lemmas]]] = True
    negated, stems = word_forms.negated_pairs(vectors, links, moving, objective.affix_cosine).T

    near = links.select(free[links.ends[:, 0]] | free[links.ends[:, 1]])
    rows, near = np.unique(near.ends).astype(np.intp), near.trimmed()

    def sweep_rows(forces: tuple[Forces, Forces], movable: NDArray[np.bool_]) -> None:
        movable = movable & (sum(side.degrees(len(rows)) for side in forces) > 0)
        if movable.any():
            axes, moved = subspace.axes[:, : subspace.size], rows[movable]
            swept = sweep(vectors, rows, axes, forces, objective.sweeps, random, workers, ~movable)
            vectors[moved] = subspace.blend(vectors[moved], swept[movable], whiten=False)

    following = word_forms.Following(vectors, links, free)
    pulls, pushes = graded_forces(near, objective.sibling_push)
    sweep_rows((pulls, pushes), moving[rows])
    vectors[negated] = subspace.negate(vectors[negated], vectors[stems])
    own_pairs.enforce(vectors, rows, near, objective.contrast, random, ~free[rows])
    following.follow_lemmas()

    # A new form has missed the shift that its lemma took when the map was fitted.
    is_form = moving[rows]
    is_form[near.ends[near.is_own]] = False
    joined = near.select((near.kinds == Kind.INFLECTION) & is_form[near.ends[:, 0]])
    is_form[joined.ends[:, 1]] = False
    to_lemmas = Forces(joined.ends, joined.strengths, _FORM_TARGET * joined.strengths)
    sweep_rows((to_lemmas, Forces(joined.ends[:0], np.zeros(0), np.zeros(0))), is_form)
