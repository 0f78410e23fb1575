import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import lexcontrast as lc
from lexcontrast.subwords import Subwords
from lexcontrast.transformer import MeanVectorizer

WORDS = ["cheap", "costly", "low", "cost", "low_cost", "low_cost_airline", "hotel"]


@pytest.fixture
def model():
    vectors = np.random.default_rng(0).normal(size=(len(WORDS), 6))
    return lc.Model(WORDS, vectors, tokenizer="unicode")


@pytest.mark.parametrize("pre", [True, False])
@pytest.mark.parametrize("post", [True, False])
def test_text_gives_its_mean_vector(model, pre, post):
    texts = ["Cheap, cheap HOTEL!", ["costly", "unknown"]]
    means = MeanVectorizer(model, pre_normalize=pre, post_normalize=post).fit_transform(iter(texts))
    expected = [
        model.get_mean_vector(words, pre_normalize=pre, post_normalize=post)
        for words in (["cheap", "cheap", "hotel"], ["costly"])
    ]
    assert means.dtype == np.float32
    assert_allclose(means, expected, atol=1e-6)


@pytest.mark.parametrize("tokenizer", ["unicode", "whitespace", None])
def test_longest_phrase_wins(model, tokenizer):
    model.tokenizer = tokenizer
    means = MeanVectorizer(model).fit_transform(["Low cost airline low cost hotel cost low"])
    tokens = ["low_cost_airline", "low_cost", "hotel", "cost", "low"]
    assert_allclose(means[0], model.get_mean_vector(tokens), atol=1e-6)


def test_missing_and_unknown_texts_give_zeros(model):
    frame = pd.DataFrame({"text": ["cheap", None, float("nan"), "", "zzz"]})
    vectorizer = MeanVectorizer(model).set_output(transform="pandas")
    for texts in (frame, frame["text"]):
        assert list(vectorizer.fit_transform(texts).any(axis=1)) == [True] + [False] * 4


def test_mistakes_are_named(model):
    with pytest.raises(NotFittedError):
        MeanVectorizer(model).transform(["cheap"])
    with pytest.raises(lc.InputError, match="not one string"):
        MeanVectorizer(model).fit_transform("cheap hotel")


def test_grid_search_over_a_model_and_a_path(model, tmp_path):
    model.save(tmp_path / "m")
    assert clone(MeanVectorizer(model)).model is model
    texts, labels = ["cheap hotel", "costly hotel"] * 4, [0, 1] * 4
    search = GridSearchCV(
        make_pipeline(MeanVectorizer(model), LogisticRegression()),
        {"meanvectorizer__model": [model, tmp_path / "m"]},
        cv=2,
    ).fit(texts, labels)
    assert list(search.cv_results_["mean_test_score"]) == [1, 1]
    assert list(pickle.loads(pickle.dumps(search)).predict(texts)) == labels


def test_trainer_is_fitted_on_the_texts(toy_sentences):
    trainer = lc.Trainer(vector_size=16, epochs=3, sample=0, lexicon=None, workers=1)
    labels = ["price" in text or "hotel" in text or "fare" in text for text in toy_sentences]
    pipeline = clone(make_pipeline(MeanVectorizer(trainer), LogisticRegression()))
    pipeline.set_params(meanvectorizer__model__vector_size=24)
    assert pipeline.fit(toy_sentences, labels).score(toy_sentences, labels) > 0.9
    assert pipeline[0].model_["cheap"].shape == (24,)


def test_shuffled_frame_keeps_its_rows():
    frame = pd.DataFrame({"text": ["big", "small"], "is_big": [1, 0]}, index=[1, 0])
    vectorizer = MeanVectorizer(lc.Model(["big", "small"], np.eye(2)))
    steps = [("words", vectorizer, "text"), ("rest", "passthrough", ["is_big"])]
    columns = ColumnTransformer(steps).set_output(transform="pandas")
    table = columns.fit_transform(frame)
    assert table.equals(columns.transform(frame))
    assert table.to_numpy().tolist() == [[1, 0, 1], [0, 1, 0]]


def test_idf_and_centring_come_from_the_fitted_texts():
    model = lc.Model(["hotel", "cheap", "costly"], np.eye(3))
    texts = ["hotel hotel cheap", "hotel", "hotel", "unknown"]
    idf = np.log1p([1.5 / 3.5, 3.5 / 1.5, 4.5 / 0.5])
    weighted = MeanVectorizer(model, idf=True).fit(texts)
    assert_allclose(weighted.transform(["hotel cheap costly"])[0], idf / idf.sum(), atol=1e-6)
    means = weighted.transform(texts)
    centred = MeanVectorizer(model, idf=True, center=True).fit_transform(texts)
    assert centred.dtype == np.float32
    assert_allclose(centred, [*(means[:3] - means[:3].mean(axis=0)), [0, 0, 0]], atol=1e-6)


def test_tables_from_before_contrast(model):
    with pytest.raises(lc.InputError, match="no context vectors"):
        MeanVectorizer(model, table="contexts").fit(["cheap"])
    both = np.random.default_rng(1).normal(size=(len(WORDS), 12)).astype(np.float16)
    model.state = {"both_tables": both}
    for table, expected in {"words": both[0, :6], "contexts": both[0, 6:]}.items():
        means = MeanVectorizer(model, table=table, pre_normalize=False).fit_transform(["cheap"])
        assert_allclose(means[0], expected)


def test_subwords_speak_for_an_unknown_word(model):
    subwords = Subwords.for_words(WORDS, 3, 4)
    table = np.random.default_rng(1).normal(size=(subwords.rows, 6)).astype(np.float32)
    model.subwords = subwords.with_table(table)
    means = MeanVectorizer(model, idf=True, pre_normalize=False).fit(["hotel"]).transform(["costs"])
    assert means.any()
    assert_allclose(means[0], model["costs"], atol=1e-6)
