"""N-grams, their rows, and the vectors that they give to unknown words."""

import pickle
from collections import Counter

import numpy as np
import pytest
from gensim.models.fasttext import ft_hash_bytes
from hypothesis import example, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from rapidfuzz.distance import OSA

import lexcontrast as lc
from lexcontrast.subwords import Subwords, subwords
from lexcontrast.subwords.ngrams import ngram_hashes
from lexcontrast.subwords.slips import SlipIndex


def hashes_of(word, min_n, max_n):
    marked = f"<{word}>"
    return [
        ft_hash_bytes(marked[start : start + size].encode())
        for start in range(len(marked))
        for size in range(min_n, min(max_n, len(marked) - start) + 1)
        if size > 1 or 0 < start < len(marked) - 1
    ]


@given(st.lists(st.text(max_size=9), max_size=5), st.integers(1, 4), st.integers(0, 8))
@example(["", "größer", "水壶", "a😀<>"], 1, 5)
def test_hashes_are_fasttexts(words, min_n, more):
    for spelled in words, [word.encode() for word in words]:
        starts, hashes = ngram_hashes(spelled, min_n, min_n + more)
        found = [part.tolist() for part in np.split(hashes, starts[1:])[:-1]]
        assert found == [hashes_of(word, min_n, min_n + more) for word in words]


@given(st.lists(st.text("abé", max_size=5), unique=True, max_size=20), st.integers(0, 30))
def test_shared_ngrams_get_rows_then_the_first_words_own_and_bags_list_them(words, small_table):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subwords, "_WORDS_PER_BLOCK", 3)
        patch.setattr(subwords, "_SMALL_TABLE", small_table)
        table = Subwords.for_words(words, 3, 3)
        starts, members = table.bags(words)
    counts = Counter(key for word in words for key in hashes_of(word, 3, 3))
    shared = [key for key, count in counts.items() if count > 1]
    chosen = (
        shared + [key for key in counts if counts[key] == 1][: max(small_table - len(shared), 0)]
    )
    assert sorted(table.keys.tolist()) == sorted(chosen)
    for word, bag in zip(words, np.split(members, starts[1:]), strict=False):
        assert table.keys[bag].tolist() == [key for key in hashes_of(word, 3, 3) if key in chosen]


def test_rows_are_capped_and_keep_their_places_as_the_vocabulary_grows(monkeypatch):
    monkeypatch.setattr(subwords, "_SMALL_TABLE", 0)
    words = ["internationalise", "internationalised", "kettle", "kettles"]
    old = Subwords.for_words(words[:2], 3, 6)
    grown = old.extended(words)
    assert (old.rows, grown.rows, len(set(grown.keys))) == (8, 16, 16)
    assert_array_equal(grown.keys[:8], old.keys)


def test_new_form_of_a_word_like_no_other_is_near_it(toy_sentences):
    trainer = lc.Trainer(subwords=True, lexicon=None, vector_size=16, epochs=3, sample=0, workers=1)
    assert trainer.fit(toy_sentences).most_similar("sluggishness")[0][0] == "sluggish"


def test_decompose_undoes_compose():
    words, random = ["cheap", "cheaper", "x"], np.random.default_rng(0)
    table = Subwords.for_words(words, 3, 6)
    table = table.with_table(random.random((table.rows, 4), np.float32))
    own = random.random((3, 4), np.float32)
    vectors = own.copy()
    table.compose(words, vectors)
    bag = table.table[table.bags(["cheap"]).members]
    assert_allclose(vectors[0], np.vstack([own[0], bag]).mean(axis=0), atol=1e-6)
    table.decompose(words, vectors)
    assert_allclose(vectors, own, atol=1e-5)


FEW_LETTERS = st.lists(st.text("ab😀", min_size=4, max_size=5), unique=True, max_size=8)


@given(known=FEW_LETTERS, asked=FEW_LETTERS)
def test_slips_are_the_words_one_edit_away(known, asked):
    found = set(zip(*SlipIndex(known).near(asked), strict=True))
    assert found == {
        (at, row)
        for at, word in enumerate(asked)
        for row, other in enumerate(known)
        if OSA.distance(word, other) == 1
    }


@pytest.fixture(scope="module")
def model(wikipedia_sample):
    return lc.Trainer(subwords=True, vector_size=40, epochs=4, workers=1).fit(wikipedia_sample)


def nearest(model, word):
    return [near for near, _ in model.most_similar(word)]


def test_any_string_has_a_vector_but_in_means_the_vocabulary(model):
    words = ["governmentwide", "Goverment,", "war and peace", "", "\ud800", "☃", "x" * 10_000]
    assert not any(word in model for word in words)
    assert np.isfinite(model[words]).all()
    assert_allclose(model[words], [model[word] for word in words], atol=1e-5)
    assert_allclose(np.linalg.norm(model[words[:3]], axis=1), 1, atol=0.2)
    assert model.most_similar("☃") == []
    with pytest.raises(KeyError):
        model.get_index("governmentwide")


def test_every_query_takes_an_unknown_word(model):
    word = "governmentwide"
    assert "government" in nearest(model, word)
    assert model.rank(word, "government") == 1 + nearest(model, word).index("government")
    assert [near for near, _ in model.most_similar_batch([word])[0]] == nearest(model, word)
    assert model.most_similar_cosmul(word)[0][0] == nearest(model, word)[0]
    cosine = pytest.approx(model.similarity(word, "government"), abs=1e-5)
    assert model.n_similarity([word], ["government"]) == cosine
    assert 1 - model.distances("government", [word])[0] == cosine
    assert model.doesnt_match([word, "governmentlike", "waterlike"]) == "waterlike"


def test_phrases_and_hyphenated_words_follow_their_rarer_words(model):
    assert model.similarity("of the army", "army") > 0.95
    assert nearest(model, "the-war")[0] == "war"


def test_misspelling_finds_its_word(model):
    words = [word for word in model.index_to_key[200:1200] if len(word) > 5]
    typed = [word[:2] + word[3] + word[2] + word[4:] for word in words]
    hits = [word in nearest(model, slip) for word, slip in zip(words, typed, strict=True)]
    assert np.mean(hits) > 0.8


@pytest.mark.parametrize("form", ["un{}", "non{}", "non-{}", "{}less", "{}-free", "{} free"])
def test_coined_negation_is_far_from_its_stem(model, form):
    stems = ["military", "political", "language", "government", "famous", "species"]
    assert [stem for stem in stems if stem in nearest(model, form.format(stem))] == []


@pytest.mark.parametrize("compact", [False, True])
def test_unknown_words_survive_a_file_and_a_pickle(model, cli, tmp_path, compact):
    words = ["governmentwide", "goverment", "nonfamous"]
    model.save(path := tmp_path / "m", compact=compact)
    for loaded in lc.load(path), pickle.loads(pickle.dumps(lc.load(path, mmap=True))):
        assert np.vecdot(loaded[words], model[words]).min() > (0.95 if compact else 0.999)
    assert "government" in cli("similar", path, "goverment").stdout.split()
    assert "nor is any part of it" in cli("similar", path, "☃").stderr
