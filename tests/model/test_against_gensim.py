"""On the same vectors, each query gives gensim's answer."""

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from numpy.testing import assert_allclose, assert_array_equal

from lexcontrast.model import Model, as_model, load

VECTOR = np.linspace(-1, 2, 10, dtype=np.float32)


@pytest.fixture(scope="module")
def theirs():
    return KeyedVectors.load_word2vec_format(datapath("euclidean_vectors.bin"), binary=True)


@pytest.fixture(scope="module")
def ours():
    return load(datapath("euclidean_vectors.bin"))


def assert_same(answer, expected):
    if isinstance(expected, list) and expected and isinstance(expected[0], tuple):
        assert [word for word, _ in answer] == [word for word, _ in expected]
        assert_allclose([c for _, c in answer], [c for _, c in expected], atol=1e-5)
    elif isinstance(expected, list | str):
        assert answer == expected
    else:
        assert np.shape(answer) == np.shape(expected)
        assert_allclose(answer, expected, atol=1e-5)


QUERIES = [
    ("most_similar", ["war"], {}),
    ("most_similar", [["war", "police"], ["people"], 5], {}),
    ("most_similar", [], {"positive": "war", "negative": "police"}),
    ("most_similar", [], {"negative": ["war"]}),
    ("most_similar", [[("war", 2.0), ("police", 0.5)], [("people", -0.3)]], {}),
    ("most_similar", [VECTOR], {}),
    ("most_similar", [[VECTOR, "war"]], {}),
    ("most_similar", [7], {}),
    ("most_similar", ["war"], {"topn": None}),
    ("most_similar", ["war"], {"topn": None, "restrict_vocab": 40}),
    ("most_similar", ["war"], {"topn": 0}),
    ("most_similar", ["war"], {"restrict_vocab": 50}),
    ("most_similar", ["the"], {"restrict_vocab": 5, "topn": 100}),
    ("most_similar", ["war"], {"restrict_vocab": 5, "topn": 100}),
    ("most_similar", ["war", None, 5, 100, 400], {}),
    ("most_similar", [["war", "the"]], {"clip_start": 20}),
    ("most_similar", ["war"], {"clip_start": 3, "clip_end": 9, "topn": None}),
    ("most_similar", ["war", None, 5, 100, 400, 50], {}),
    ("most_similar_cosmul", ["war"], {}),
    ("most_similar_cosmul", [["war", "police"], "people", 5], {}),
    ("most_similar_cosmul", [["war", "police"], ["the"]], {"topn": None}),
    ("similar_by_word", ["war", 4, 300], {}),
    ("similar_by_key", ["war"], {}),
    ("similar_by_vector", [VECTOR], {"topn": 3, "restrict_vocab": 300}),
    ("similarity", ["war", "police"], {}),
    ("distance", ["war", "police"], {}),
    ("distances", ["war"], {}),
    ("distances", [VECTOR, ["war", "the"]], {}),
    ("n_similarity", [["war", "police"], ["people", "zzz", "the"]], {}),
    ("doesnt_match", [["war", "police", "people", "the", "zzz"]], {}),
    ("rank", ["war", "police"], {}),
    ("rank", ["war", "war"], {}),
    ("closer_than", ["war", "police"], {}),
    ("get_vector", ["war"], {}),
    ("get_vector", ["war"], {"norm": True}),
    ("get_normed_vectors", [], {}),
    ("get_mean_vector", [["war", "police", "zzz"]], {}),
    ("get_mean_vector", [["war", VECTOR], [2, -1]], {"pre_normalize": False}),
    ("get_mean_vector", [["war", "police"]], {"post_normalize": True}),
    ("get_mean_vector", [["zzz"]], {}),
    ("get_vecattr", ["war", "count"], {}),
    ("get_index", ["war"], {}),
    ("get_index", ["zzz", -1], {}),
    ("has_index_for", ["war"], {}),
    ("__getitem__", ["war"], {}),
    ("__getitem__", [["war", "the", "war"]], {}),
    ("__getitem__", [3], {}),
    ("__len__", [], {}),
]


@pytest.mark.parametrize(("name", "arguments", "options"), QUERIES)
def test_query_gives_gensims_answer(ours, theirs, name, arguments, options):
    answer, expected = (getattr(model, name)(*arguments, **options) for model in (ours, theirs))
    assert_same(answer, expected)


@pytest.mark.parametrize(
    ("name", "arguments", "error"),
    [
        ("most_similar", ["zzz"], KeyError),
        ("most_similar", [], ValueError),
        ("similarity", ["war", "zzz"], KeyError),
        ("doesnt_match", [["zzz"]], ValueError),
        ("get_mean_vector", [[]], ValueError),
        ("get_mean_vector", [["war"], [1, 2]], ValueError),
        ("get_mean_vector", [["zzz"], None, True, False, False], KeyError),
        ("get_vecattr", ["war", "colour"], KeyError),
    ],
)
def test_mistake_raises_gensims_kind_of_error(ours, theirs, name, arguments, error):
    for model in (ours, theirs):
        with pytest.raises(error):
            getattr(model, name)(*arguments)


def test_batch_equals_a_loop_over_gensim(ours, theirs):
    words = theirs.index_to_key[::9]
    for word, answer in zip(words, ours.most_similar_batch(words, 5), strict=True):
        assert_same(answer, theirs.most_similar(word, topn=5))


def test_to_gensim_and_back(ours, theirs):
    keyed = ours.to_gensim()
    assert_same(keyed.most_similar("war"), theirs.most_similar("war"))
    assert keyed.get_vecattr("war", "count") == theirs.get_vecattr("war", "count")
    keyed.add_vectors(["brand-new"], [VECTOR])
    assert "brand-new" not in ours
    back = Model.from_gensim(keyed)
    assert back.index_to_key == [*ours.index_to_key, "brand-new"]
    assert_array_equal(back.vectors[:-1], ours.vectors)


def test_as_model_takes_word2vec_with_its_counts():
    trained = Word2Vec([["a", "b", "a"]], min_count=1, vector_size=4, epochs=1, workers=1)
    model = as_model(trained)
    assert model.get_vecattr("a", "count") == 2
    assert_array_equal(model.wv["b"], trained.wv["b"])
