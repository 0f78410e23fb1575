import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lexcontrast import InputError, _core
from lexcontrast.model import Model, as_model, load, nearest
from lexcontrast.words.tokenizer import Tokenizer


def model_of(words, **options):
    return Model(words, np.random.default_rng(0).normal(size=(len(words), 4)), **options)


@pytest.mark.parametrize("tokenizer", ["unicode", "whitespace", None])
@pytest.mark.parametrize(
    ("typed", "row"),
    [("Cheap", 0), (" CHEAP ", 0), ("Low cost", 1), ("Cafe\u0301", 2), ("x", None)],
)
def test_lower_cased_model_finds_words_as_typed(tokenizer, typed, row):
    assert model_of(["cheap", "low_cost", "café"], tokenizer=tokenizer).find(typed) == row


def test_cased_model_keeps_case_apart():
    model = model_of(["Polish", "polish", "china", "new york"])
    assert [model.find(w) for w in ("Polish", "polish", "China", "new_york")] == [0, 1, None, 3]
    with pytest.raises(KeyError, match="Did you mean 'china'"):
        model["China"]


@pytest.mark.parametrize("typed", ["c++", "C#", "a+", ".net", "#cheap", "100%", "$5"])
@pytest.mark.parametrize("tokenizer", [Tokenizer(), Tokenizer(revision=1), "whitespace", None])
def test_term_with_symbols_is_not_the_word_inside_it(tokenizer, typed):
    assert typed not in model_of(["c", "a", "net", "cheap", "100", "5"], tokenizer=tokenizer)


def test_own_terms_keep_their_symbols_and_case():
    tokenizer = Tokenizer(terms=frozenset({"c++", "US", "IT"}))
    model = model_of(["c", "c++", "us", "US", "it"], tokenizer=tokenizer)
    assert [model.find(w) for w in ("C++", "C", "US", "Us", "IT")] == [1, 0, 3, 2, None]


@pytest.mark.parametrize("name", ["m.safetensors", "m.vec"])
def test_integer_finds_its_own_token_and_never_a_row(tmp_path, name):
    model_of([20, 0, 1]).save(tmp_path / name)
    model = load(tmp_path / name)
    assert [model.find(key) for key in (20, np.int64(0), "1", 2)] == [0, 1, 2, None]
    assert [word for word, _ in sorted(model.most_similar(0))] == ["1", "20"]


def test_a_few_integer_keys_stay_keys_in_and_out_of_gensim(tmp_path):
    model_of(["click", "view", "buy", 0]).save(tmp_path / "m")
    keyed = load(tmp_path / "m").to_gensim()
    assert keyed.index_to_key == ["click", "view", "buy", 0]
    assert [Model.from_gensim(keyed).find(key) for key in (0, 1)] == [3, None]


def test_among_words_an_integer_is_a_row_as_in_gensim():
    assert model_of(["in", "2", "1", "the", "year"]).find(1) == 1


def test_unknown_word_suggests_near_spellings(cli, tmp_path):
    model = model_of(["cheap", "expensive", "hotel"])
    with pytest.raises(
        KeyError, match=r"'expensiv' is not in the model\. Did you mean 'expensive'"
    ):
        model.most_similar("expensiv")
    model.save(tmp_path / "m")
    result = cli("similar", tmp_path / "m", "chaep")
    assert result.exit_code == 1
    assert result.stderr == "Error: 'chaep' is not in the model. Did you mean 'cheap'?\n"


def test_similar_command(cli, tmp_path):
    model = model_of(["cheap", "low_cost", "hotel", "fare"], tokenizer="unicode")
    model.save(tmp_path / "m")
    printed = cli("similar", tmp_path / "m", "Low cost", "--negative", "fare", "--json").stdout
    expected = model.most_similar("low_cost", "fare")
    assert [(item["word"], item["similarity"]) for item in json.loads(printed)] == expected
    lines = cli("similar", tmp_path / "m", "Cheap", "-n", 1).stdout.splitlines()
    assert [line.split()[0] for line in lines] == [model.most_similar("cheap")[0][0]]


def test_vectors_are_shared_and_norms_can_be_refreshed():
    padded = np.eye(3, 16, dtype=np.float32)
    model = Model(["a", "b", "c"], padded[:, :3])
    assert model.most_similar("a")[0][1] == 0
    padded[2, :3] = 5, 0, 0
    model.fill_norms(force=True)
    assert model.most_similar("a")[0] == ("c", pytest.approx(1))


def test_zero_vector_has_cosine_zero():
    model = Model(["a", "zero", "b"], [[1, 0], [0, 0], [-1, 0]])
    assert model.most_similar("a") == [("zero", 0), ("b", -1)]
    assert model.most_similar("zero") == [("a", 0), ("b", 0)]
    assert model.similarity("a", "zero") == 0


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Model(["a"], np.ones((2, 3))), "one row for each"),
        (lambda: Model(["a"], np.ones((1, 3)), counts=[1, 2]), "one number for each"),
        (lambda: model_of(["a", "b", "a"])["b"], "'a' is in the model twice"),
        (lambda: model_of(["a"]).similar_by_vector(np.ones(3)), "must have 4 numbers"),
        (lambda: model_of(["a"]).nearest(np.full(4, np.nan)), "NaN"),
        (lambda: as_model(3), "but got int"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()


@pytest.mark.parametrize("isa", _core.instruction_sets())
@given(
    words=st.integers(1, 1500),
    queries=st.integers(0, 70),
    size=st.integers(1, 40),
    topn=st.integers(1, 130),
    # Crowded vectors differ by less than the screen's rounding.
    spread=st.sampled_from([100, 0.01]),
    seed=st.integers(0, 99),
)
def test_nearest_equals_a_full_sort_across_blocks(isa, words, queries, size, topn, spread, seed):
    rng = np.random.default_rng(seed)
    vectors, asked = rng.normal(1, spread, (words, size)), rng.normal(1, spread, (queries, size))
    exclude = rng.integers(0, words, queries)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXCONTRAST_ISA", isa)
        patch.setattr(nearest, "_MOST_QUERIES_PER_BLOCK", 40)
        patch.setattr(nearest, "_PRODUCTS_PER_THREAD", 1)
        model = Model([str(row) for row in range(words)], vectors)
        rows, cosines = model.nearest(asked, topn, exclude=exclude)

    exact = asked @ vectors.T / np.outer(*(np.linalg.norm(x, axis=1) for x in (asked, vectors)))
    exact[np.arange(queries), exclude] = -np.inf
    assert_allclose(cosines, -np.sort(-exact)[:, :topn], atol=1e-6)
    real = np.isfinite(cosines)
    assert_allclose(np.take_along_axis(exact, rows, axis=1)[real], cosines[real], atol=1e-5)
    assert (rows[~real] == -1).all()


@pytest.mark.parametrize("queries", [1, 3])
def test_the_earlier_row_wins_a_tie(queries, monkeypatch):
    monkeypatch.setattr(nearest, "_PRODUCTS_PER_THREAD", 1)
    vectors = np.tile([[0, 0], [2, 0], [0, 1]], (2000, 1))
    model = Model([str(row) for row in range(len(vectors))], vectors)
    assert model.nearest([[1, 0]] * queries, 3)[0].tolist() == [[1, 4, 7]] * queries
    assert model.nearest([[0, 0]] * queries, 3)[0].tolist() == [[0, 1, 2]] * queries
