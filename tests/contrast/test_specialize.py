"""`specialize`, and the user's own pairs."""

import numpy as np
import pytest

import lexcontrast as lc
from lexcontrast.norms import lengths, unit


def mean_cosine(model, pairs):
    return np.mean([model.similarity(*pair) for pair in pairs if all(w in model for w in pair)])


def gap(model, lexicon):
    synonyms, antonyms = lexicon.pairs("synonym"), lexicon.pairs("antonym")
    return mean_cosine(model, synonyms) - mean_cosine(model, antonyms)


def kept(before, after):
    return np.vecdot(unit(before.vectors), unit(after.vectors[: len(before)]))


def test_specialize_returns_a_new_model_with_contrast(plain, special):
    assert plain.lexicon is None
    assert gap(plain, special.lexicon) < 0.1
    assert gap(special, special.lexicon) > 0.4
    assert (special.language, special.splitter) == ("en", plain.splitter)


def test_it_answers_in_the_inputs_axes_and_lengths(plain, special):
    unlisted = [word not in special.lexicon.links.index for word in plain.index_to_key]
    assert np.percentile(kept(plain, special)[unlisted], 90) > 0.999
    assert kept(plain, special).mean() > 0.6
    np.testing.assert_allclose(lengths(special.vectors), lengths(plain.vectors), rtol=1e-4)


def test_the_contrast_setting_sets_the_gap(plain, special):
    weak, strong = (gap(lc.specialize(plain, contrast=c), special.lexicon) for c in (0.1, 0.9))
    assert weak + 0.1 < gap(special, special.lexicon) < strong - 0.1
    np.testing.assert_array_equal(lc.specialize(plain, contrast=0).vectors, plain.vectors)


@pytest.mark.parametrize("has_counts", [True, False])
def test_the_order_of_the_rows_does_not_matter(plain, has_counts):
    def specialized(order):
        words, counts = [plain.index_to_key[row] for row in order], plain.counts[order]
        model = lc.Model(words, plain.vectors[order], counts=counts if has_counts else None)
        return unit(lc.specialize(model, workers=1)[plain.index_to_key])

    rows = np.arange(len(plain))
    assert np.vecdot(specialized(rows), specialized(rows[::-1])).min() > 0.99


def test_zero_rows_stay_zero(plain):
    vectors = np.vstack([np.zeros((1, 64)), plain.vectors])
    vectors[1 + plain.get_index("large")] = 0
    padded = lc.specialize(lc.Model(["<pad>", *plain.index_to_key], vectors), workers=1)
    assert not padded[["<pad>", "large"]].any()
    assert not padded.contrast_map.apply(np.zeros((1, 64))).any()
    assert np.isfinite(padded.vectors).all()


def test_forms_follow_their_lemma(plain, special):
    assert special.lexicon.relation("increases", "decreases") is None
    assert plain.similarity("increases", "decreases") > 0.6
    assert special.similarity("increases", "decreases") < 0.3


def test_every_spelling_is_reached():
    vectors = np.random.default_rng(0).normal(size=(504, 20))
    vectors[1:4] = vectors[0] + 0.3 * vectors[1:4]
    model = lc.Model(["east", "west", "East", "West"] + [f"item{n}" for n in range(500)], vectors)
    better = lc.specialize(model, lc.Lexicon(antonyms=[("East", "West")]), workers=1)
    assert max(better.similarity("east", "west"), better.similarity("East", "West")) < 0


@pytest.mark.parametrize("source", ["foreign", "trained"])
def test_own_pairs_alone_move_nothing_else(source, request):
    model = request.getfixturevalue(source)
    words = [word for word in model.index_to_key[200:] if word.isalpha()][:2400]
    pairs = list(zip(words[::2], words[1::2], strict=True))
    better = lc.specialize(model, lc.Lexicon(pairs[:600], pairs[600:]), workers=1)
    moved = {model.index_to_key[row] for row in np.flatnonzero(kept(model, better) < 0.9999)}
    assert moved <= {*words, *(form for w in words for form in better.lexicon.inflections(w))}
    assert min(better.similarity(*pair) for pair in pairs[:600]) > 0.8
    assert max(better.similarity(*pair) for pair in pairs[600:]) < 0


def test_words_with_one_vector_can_be_parted():
    model = lc.Model(["on", "off", "switch"], [[1, 2, 3, 4], [1, 2, 3, 4], [4, 3, 2, 1]])
    assert lc.specialize(model, lc.Lexicon(antonyms=[("on", "off")])).similarity("on", "off") < 0


def test_a_model_with_contrast_does_not_get_it_twice(trained):
    np.testing.assert_array_equal(lc.specialize(trained).vectors, trained.vectors)
    milder = lc.specialize(trained, contrast=0.2, workers=1)
    assert gap(milder, trained.lexicon) < gap(trained, trained.lexicon) - 0.1
    assert kept(trained, milder).mean() > 0.8


@pytest.mark.parametrize("source", ["foreign", "plain"])
def test_the_result_trains_further(source, request, wikipedia_sample, tmp_path):
    own = lc.Lexicon(antonyms=[("city", "town")])
    lc.specialize(request.getfixturevalue(source), ["auto", own], workers=1).save(tmp_path / "m")
    start = lc.load(tmp_path / "m")
    text = [line.replace(" war ", " zorb ") for line in wikipedia_sample[:400]]
    later = lc.Trainer(workers=1, min_count=2).fit(text, start_from=start)
    assert "zorb" in later
    assert kept(start, later).mean() > 0.97
    assert later.similarity("city", "town") < 0


def test_own_pairs_beat_wordnet_and_hold_for_rare_words_and_phrases(wikipedia_sample):
    own = lc.Lexicon(
        synonyms=[("cheap", "Wallet friendly"), ("north", "south"), ("gizmo", "tool")],
        antonyms=[("cheap", "ultraluxe"), ("large", "big"), ("absentword", "cheap")],
    )
    text = [*wikipedia_sample, "a wallet friendly gizmo, not ultraluxe", *["many gizmos sold"] * 5]
    model = lc.Trainer(lexicon=["auto", own], vector_size=64, epochs=3).fit(text)
    assert model.most_similar("wallet friendly")[0][0] == "cheap"
    assert model.similarity("north", "south") > 0.8
    assert model.similarity("cheap", "ultraluxe") < 0
    assert model.similarity("large", "big") < 0
    assert "gizmos" in model.lexicon.inflections("gizmo")
    assert model.report.coverage.missing_words == ["absentword"]
    assert "absentword" in str(model.report)


def test_specialize_command_takes_foreign_vectors(plain, cli, tmp_path):
    plain.save_word2vec_format(tmp_path / "v.bin", binary=True)
    (tmp_path / "terms.csv").write_text("Large,small,antonym\n")
    options = ["--lexicon", tmp_path / "terms.csv", "--no-wordnet", "-o", tmp_path / "m"]
    assert cli("specialize", tmp_path / "v.bin", *options).exit_code == 0
    assert lc.load(tmp_path / "m").similarity("large", "small") < 0


def test_a_lexicon_that_fits_no_words_is_refused(plain):
    with pytest.raises(lc.InputError, match="No pair of the lexicon"):
        lc.specialize(plain, lc.Lexicon(antonyms=[("xqz", "zqx")]))


def test_vectors_of_an_unknown_language_are_refused():
    with pytest.raises(lc.InputError, match="language="):
        lc.specialize(lc.Model(["nicht", "immer", "hell", "wieder"], np.eye(4)))
