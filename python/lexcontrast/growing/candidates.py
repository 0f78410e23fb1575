"""Which pairs are worth the judge's time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexcontrast.formats.checks import check_finite
from lexcontrast.growing.judges import Pair
from lexcontrast.lexicon import Lexicon, english, matching
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.model import Model
from lexcontrast.model.nearest import Rows
from lexcontrast.words.languages import ENGLISH

# The commonest words have too few commoner ones, so these many are candidates for every word.
_COMMON_WORDS = 3000
_WORDS_PER_STEP = 500


def candidate_pairs(
    model: Model, rows: Sequence[int] | None, budget: int | None, neighbours: int
) -> list[Pair]:
    """Pairs of a word and a near neighbour: the rarer word first, and the commonest pairs first.

    The words are `rows`, or else the whole vocabulary, up to `budget` of them. Each is paired
    with its nearest commoner words. The judge knows those best, they are not crowded out by
    names and typos, and a rarer neighbour has its own turn.
    """
    is_english = has_english_words(model)
    known = _links_over(model, model.lexicon)
    forms = _links_over(model, Lexicon.wordnet()) if is_english else known

    is_wanted = np.zeros(len(model), bool)
    is_wanted[[] if rows is None else rows] = True
    ranked = np.arange(len(model))
    if model.counts is not None:
        ranked = np.argsort(-model.counts, kind="stable")
    ranked = ranked[(is_wanted | ~is_only_a_form(forms))[ranked]]
    asked = (np.arange(len(ranked)) if rows is None else np.flatnonzero(is_wanted[ranked]))[:budget]
    if rows is None:
        ranked = ranked[: max(len(asked), _COMMON_WORDS)]
    words = [model.index_to_key[row] for row in ranked.tolist()]
    pool = Model(words, model.vectors[ranked])
    check_finite("The model", words, pool.vectors)

    ends = [_nearest(pool, asked, neighbours, np.maximum(asked, _COMMON_WORDS))]
    if rows is not None:
        # The rarer neighbours of a listed word get no turn.
        ends.append(_nearest(pool, asked, -(-neighbours // 2), np.full(len(asked), len(pool))))
    commoner, rarer = np.sort(np.vstack(ends)).T
    rarer, commoner = np.divmod(np.unique(rarer * len(pool) + commoner), len(pool))

    # A verdict would not overrule a wordnet's pair or the user's, but may overrule another judge's.
    linked = np.append(
        known.pair_keys()[known.sources > Source.GROWN],
        forms.pair_keys()[forms.kinds == Kind.INFLECTION],
    )
    low, high = np.sort([ranked[rarer], ranked[commoner]], axis=0)
    is_new = ~np.isin(low * len(model) + high, linked)
    pairs = zip(rarer[is_new].tolist(), commoner[is_new].tolist(), strict=True)
    found = [(words[first], words[second]) for first, second in pairs]
    return _without_forms(found, is_english)


def has_english_words(model: Model) -> bool:
    return english.language_of(model.language, model.index_to_key, model.counts) == ENGLISH


def is_only_a_form(links: Links) -> NDArray[np.bool_]:
    """Which words are inflections with no links of their own. They move with their lemmas."""
    is_form = np.zeros(len(links.words), bool)
    is_form[links.ends[links.kinds == Kind.INFLECTION, 0]] = True
    is_form[links.ends[links.kinds != Kind.INFLECTION]] = False
    return is_form


def _links_over(model: Model, lexicon: Lexicon | None) -> Links:
    words = model.index_to_key
    if lexicon is None:
        return Links.none_among(words)
    return matching.match(
        lexicon, words, model.splitter, counts=model.counts, language=model.language
    )[0]


def _nearest(pool: Model, asked: Rows, count: int, limits: Rows) -> Rows:
    """Each of `asked` beside each of its nearest among the first `limits` rows, or a few more."""
    ends = [np.empty((0, 2), np.intp)]
    # Rounded up, so that words can share a search, and yet no word's result depends on the others.
    limits = (limits // _WORDS_PER_STEP + 1) * _WORDS_PER_STEP
    for limit in np.unique(limits).tolist():
        rows = asked[(limits == limit) & (pool.norms[asked] > 0)]
        if len(rows):
            found = pool.nearest(pool.vectors[rows], count, restrict_vocab=limit, exclude=rows)[0]
            ends.append(np.column_stack([rows.repeat(found.shape[1]), found.ravel()]))
    joined = np.vstack(ends)
    return joined[joined[:, 1] >= 0]


def _without_forms(pairs: list[Pair], is_english: bool) -> list[Pair]:
    """Less the pairs that are two spellings of one word, or a word and its regular form."""
    forms = {word: {word.lower()} for pair in pairs for word in pair}
    if is_english:
        for word, spellings in forms.items():
            spellings.update([f"{word.lower()}'s", *english.regular_forms(word.lower(), "nv")])
    return [(a, b) for a, b in pairs if a.lower() not in forms[b] and b.lower() not in forms[a]]
