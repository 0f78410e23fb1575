"""Training a model further keeps its space, its pairs and its settings."""

import re
import warnings

import numpy as np
import pytest

import lexcontrast as lc
from lexcontrast.norms import unit

OWN = lc.Lexicon(
    synonyms=[("cheap", "low cost"), ("gizmo", "machine")], antonyms=[("city", "town")]
)
TITLES = ["wireless headphones bluetooth", "waterproof hiking boots", "stainless kettle"] * 20


def further(model, text, **settings):
    return lc.Trainer(workers=1, **settings).fit(text, start_from=model)


def cosines(before, after):
    return np.vecdot(unit(before.vectors), unit(after.vectors[: len(before)]))


@pytest.fixture(scope="module")
def text(wikipedia_sample):
    return [*wikipedia_sample, *["a low cost hotel"] * 5]


@pytest.fixture(scope="module")
def update(wikipedia_sample):
    """A little text, with a new word in place of `theory`."""
    lines = [re.sub(r"\btheory\b", "zorp", line.lower()) for line in wikipedia_sample]
    return [line for line in lines if "zorp" in line]


@pytest.fixture(scope="module")
def base(text):
    return lc.Trainer(vector_size=50, epochs=10, lexicon=["auto", OWN], workers=1).fit(text)


@pytest.fixture(scope="module")
def plain(text):
    return lc.Trainer(vector_size=50, epochs=10, lexicon=None, workers=1).fit(text)


@pytest.fixture(params=["contrast", "plain", "foreign", "specialized", "compact"])
def start(request, base, plain, tmp_path):
    if request.param == "compact":
        base.save(tmp_path / "m", compact=True)
        return lc.load(tmp_path / "m")
    foreign = lc.Model(plain.index_to_key, 0.01 * plain.vectors)
    if request.param == "specialized":
        return lc.specialize(foreign, workers=1)
    return {"contrast": base, "plain": plain, "foreign": foreign}[request.param]


def test_the_space_is_kept_and_a_new_word_finds_its_place(start, update):
    keeps_plain = {"lexicon": None} if start.settings is None else {}
    later = further(start, update, **keeps_plain)
    assert later.index_to_key[: len(start)] == start.index_to_key
    assert later.rank("zorp", "theory") <= 50
    assert (later.report.kept_words, later.report.new_words > 0) == (len(start), True)
    untouched = np.array([word not in " ".join(update) for word in start.index_to_key[-300:]])
    assert np.median(cosines(start, later)[-300:][untouched]) > 0.9999
    assert cosines(start, later).mean() > 0.97


def test_old_words_learn_from_enough_new_text(plain):
    later = further(plain, [f"the {word} river bank water" for word in ("king", "lake")] * 5000)
    assert later.similarity("king", "lake") > plain.similarity("king", "lake") + 0.3


def test_pairs_and_phrases_hold_through_a_saved_file_and_many_updates(base, update, tmp_path):
    model = base
    for week in range(3):
        model.save(tmp_path / "m")
        model = further(tmp_path / "m", [*update[week::3], "low cost rooms in a town or city"])
    assert model.similarity("city", "town") < 0 < 0.8 < model.similarity("cheap", "low cost")
    assert model.get_vecattr("low_cost", "count") >= base.get_vecattr("low_cost", "count") + 3
    assert model.lexicon.relation("city", "town") == "antonym"


def test_a_pair_waits_for_its_word(base):
    assert "gizmo" not in base
    assert further(base, [*TITLES, "the gizmo is here"]).similarity("gizmo", "machine") > 0.8


def test_new_pairs_are_added_to_the_old(base):
    later = further(base, TITLES, lexicon=["auto", lc.Lexicon(synonyms=[("river", "album")])])
    assert later.similarity("river", "album") > 0.8
    assert later.similarity("city", "town") < 0
    assert np.median(cosines(base, later)) > 0.9999


def test_a_lexicon_in_place_of_the_old_is_fitted_in_the_same_axes(base):
    later = further(base, TITLES, lexicon=lc.Lexicon.for_language("en"))
    assert later.similarity("city", "town") > 0.3
    assert cosines(base, later).mean() > 0.85


def test_a_few_titles_are_not_judged_for_their_language(base):
    with warnings.catch_warnings(action="error"):
        later = further(base, ["xq7 zz9 kk2"] * 20)
    assert later.language == "en"
    assert later.similarity("large", "small") == pytest.approx(base.similarity("large", "small"))


def test_foreign_vectors_come_out_as_specialize_makes_them(plain):
    foreign = lc.Model(plain.index_to_key, plain.vectors)
    later = further(foreign.to_gensim(), TITLES)
    assert later.similarity("large", "small") < plain.similarity("large", "small") - 0.2
    assert cosines(lc.specialize(foreign, workers=1), later).mean() > 0.9


def test_settings_are_inherited_unless_given(toy_sentences):
    chosen = {"tokenizer": "whitespace", "objective": "mlcm", "window": 2, "min_count": 2}
    text = [*toy_sentences[:500], "The US army", "The US army"]
    first = lc.Trainer(vector_size=8, epochs=1, **chosen).fit(text)
    later = further(first, text, window=3)
    assert later.index_to_key == first.index_to_key
    assert {name: later.settings[name] for name in chosen} == chosen | {"window": 3}
    assert later.get_vecattr("US", "count") == 4
    with pytest.raises(lc.InputError, match="vector_size=8"):
        further(first, text, vector_size=300)


def test_token_lists_do_not_change_how_queries_are_split(base):
    assert further(base, [["the", "large", "gizmo"]] * 10).tokenizer == "unicode"


def test_the_command_inherits_too(base, cli, tmp_path):
    base.save(path := tmp_path / "m")
    (tmp_path / "new.txt").write_text("\n".join(TITLES))
    assert cli("train", tmp_path / "new.txt", "--start-from", path, "-o", path).exit_code == 0
    later = lc.load(path)
    assert "headphones" in later
    assert later.similarity("city", "town") < 0


def test_a_strided_model_can_be_checkpointed(tmp_path):
    start = lc.Model(["a", "b", "c"], np.random.default_rng(0).random((3, 16), np.float32)[:, :8])
    trainer = lc.Trainer(lexicon=None, workers=1)
    saved = trainer.fit(["a b c"] * 9, start_from=start, checkpoint=tmp_path)
    np.testing.assert_array_equal(
        saved.vectors, trainer.fit(["a b c"] * 9, start_from=start).vectors
    )
