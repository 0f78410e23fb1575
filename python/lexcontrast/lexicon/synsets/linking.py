"""From the relations between senses to one link for each two words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon.links import Kind, Links, Source, crossed
from lexcontrast.lexicon.recipes import RELATIONS, SENSE_EXPONENT, WEAKEST_LINK, Recipe
from lexcontrast.lexicon.synsets.graph import SynsetGraph

# Pairs of senses, by their places in a `Senses`, for each relation.
Ways = dict[str, NDArray[np.intp]]


class Senses(NamedTuple):
    """Sense i is that of words[word_of[i]] in synset_of[i]. They are sorted by synset."""

    words: list[str]
    word_of: NDArray[np.intp]
    synset_of: NDArray[np.intp]
    shares: NDArray[np.float64]
    """The share of its word's uses that each has."""
    trust: NDArray[np.float64]
    """The chance that the word has this sense at all."""

    @property
    def weights(self) -> NDArray[np.float64]:
        """How far a link of each sense holds for its word."""
        return self.shares**SENSE_EXPONENT * self.trust


def sense_links(graph: SynsetGraph, senses: Senses, recipe: Recipe, by_word: Ways) -> Links:
    """One link for each two related words, from all the ways in which their senses are related.

    `by_word` has the relations that are known between single senses, and not just their synsets.
    """
    ways, names = _ways(graph, senses, recipe, by_word), recipe.relations
    pairs = np.concatenate([ways[name] for name in names])
    relations = np.repeat(np.arange(len(names)), [len(ways[name]) for name in names])
    kinds, strengths = (
        np.array(column)[relations] for column in zip(*map(RELATIONS.get, names), strict=True)
    )
    weights = senses.weights
    strengths = strengths * (weights[pairs[:, 0]] * weights[pairs[:, 1]])

    first, second = senses.word_of[pairs.T]
    keys = np.minimum(first, second) * len(senses.words) + np.maximum(first, second)
    keys, links = np.unique(keys, return_inverse=True)
    # Each way is a separate chance that the link holds. These are the chances that no way makes
    # the words alike, and that none makes them opposed.
    doubts = np.ones((2, len(keys)))
    np.multiply.at(doubts.ravel(), (kinds == Kind.ANTONYM) * len(keys) + links, 1 - strengths)
    is_synonym, is_direct = (
        np.bincount(links[which], minlength=len(keys)) > 0
        for which in (kinds == Kind.SYNONYM, relations == names.index("direct antonym"))
    )
    is_opposed = is_direct | (doubts[1] <= doubts[0])
    strengths = 1 - np.where(is_opposed, doubts[1], doubts[0])
    if not recipe.is_graded:
        strengths[:] = 1
    both_words = np.divmod(keys, len(senses.words))
    ends = np.column_stack(both_words).astype(np.int32)
    return Links(
        senses.words,
        ends,
        np.select([is_opposed, is_synonym], [Kind.ANTONYM, Kind.SYNONYM], Kind.KIN).astype("u1"),
        strengths.round(2).astype(np.float32),
        np.full(len(keys), Source.WORDNET, np.uint8),
    ).select((is_direct | (strengths >= WEAKEST_LINK)) & (ends[:, 0] != ends[:, 1]))


def _ways(graph: SynsetGraph, senses: Senses, recipe: Recipe, by_word: Ways) -> Ways:
    sizes = np.bincount(senses.synset_of, minlength=len(graph.keys))
    is_wanted = graph.has_pos(recipe.pos)
    ways = {}
    for name in recipe.relations:
        if name in by_word:
            pairs = by_word[name]
        elif name == "synset":
            pairs = crossed(np.repeat(np.flatnonzero(sizes > 1), 2).reshape(-1, 2), sizes)[1]
            pairs = pairs[pairs[:, 0] < pairs[:, 1]]
        else:
            pairs = crossed(graph.edges[name], sizes)[1]
        ways[name] = pairs[is_wanted[senses.synset_of[pairs[:, 0]]]]
    return ways
