"""The saved map, and revising a table that has contrast."""

from dataclasses import replace

import numpy as np
import pytest

import lexcontrast as lc
from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.contrast.objectives import Graded
from lexcontrast.lexicon import matching
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.norms import unit


def corpus_tables(model):
    return [np.array(table, np.float32) for table in model.corpus_tables()]


def cosines(first, second):
    return np.vecdot(unit(first), unit(second))


@pytest.mark.parametrize("source", ["trained", "special"])
def test_the_saved_map_gives_each_word_its_finished_vector(source, request, tmp_path):
    request.getfixturevalue(source).save(tmp_path / "m")
    model = lc.load(tmp_path / "m")
    found = cosines(model.contrast_map.apply(*corpus_tables(model)), model.vectors)
    is_listed = np.array([word in model.lexicon.links.index for word in model.index_to_key])
    assert np.percentile(found[is_listed], 1) > 0.9
    assert found[~is_listed].mean() > 0.85


def test_a_vector_near_a_listed_words_lands_near_it_with_no_context(trained):
    rows = [trained.get_index(word) for word in ("large", "small", "north", "south", "increases")]
    words = unit(corpus_tables(trained)[0][rows])
    words += 0.1 * unit(np.random.default_rng(0).standard_normal(words.shape, np.float32))
    mapped = trained.contrast_map.apply(words)
    assert cosines(mapped, trained.vectors[rows]).min() > 0.9
    assert cosines(words[2], words[3]) > 0.6
    assert cosines(mapped[2], mapped[3]) < 0.3


def test_the_map_is_small(trained):
    size = sum(array.nbytes for array in trained.contrast_map.to_arrays().values())
    assert size < trained.vectors.nbytes / 5


def test_a_rotated_map_answers_in_the_rotated_axes(trained):
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(64, 64)))[0].astype(np.float32)
    words, table, first = corpus_tables(trained)[0][::50], trained.vectors, trained.contrast_map
    second = ContrastMap.from_arrays(first.rotated(rotation).to_arrays(), table @ rotation)
    np.testing.assert_allclose(second.apply(words), first.apply(words) @ rotation, atol=1e-3)
    negated = second.negate(*(table[:4].reshape(2, 2, -1) @ rotation))
    np.testing.assert_allclose(negated, first.negate(table[:2], table[2:4]) @ rotation, atol=1e-4)


def test_a_map_of_other_vectors_is_refused(trained):
    with pytest.raises(ValueError, match="does not fit"):
        ContrastMap.from_arrays(trained.contrast_map.to_arrays(), trained.vectors[:, :32])


@pytest.mark.parametrize("size", [1, 2, 7, 50])
@pytest.mark.parametrize("words", [2, 3, 30])
def test_the_smallest_tables_are_mapped(words, size):
    vectors, contexts = np.random.default_rng(0).standard_normal((2, words, size), np.float32)
    links = Links.of([("0", "1", Kind.ANTONYM, 1.0)], Source.OWN)
    links, start = replace(links, words=list(map(str, range(words)))), vectors.copy()
    contrast_map = Graded().finish(vectors, contexts, links, seed=1, workers=1)
    assert np.isfinite(contrast_map.apply(start)).all()
    assert size == 1 or vectors[0] @ vectors[1] < 0


def test_revising_moves_only_the_chosen_words(trained):
    links, _ = matching.match(trained.lexicon, trained.index_to_key, "unicode")
    small, large, little, laws, law = map(
        trained.get_index, ["small", "large", "little", "laws", "law"]
    )
    table, moving = trained.vectors.copy(), np.zeros(len(trained), bool)
    # As new words would come: where the corpus alone puts them.
    table[small], table[laws], moving[[small, laws]] = table[large], table[large], True
    Graded().revise(table, links, trained.contrast_map, moving, seed=1, workers=1)
    assert table[small] @ table[large] < 0.4 < table[small] @ table[little]
    assert table[laws] @ table[law] > table[large] @ table[law] + 0.15
    moved = {trained.index_to_key[row] for row in np.flatnonzero((table != trained.vectors).any(1))}
    assert moved <= {"small", "laws", *trained.lexicon.inflections("small")}
