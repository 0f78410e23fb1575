"""The default objective and `specialize`, on real text."""

import numpy as np
import pytest

import lexcontrast as lc
from lexcontrast.contrast.network import PairNetwork


@pytest.fixture(scope="module")
def plain(wikipedia_sample):
    return lc.Trainer(lexicon=None, vector_size=64, epochs=10, workers=1).fit(wikipedia_sample)


@pytest.fixture(scope="module")
def special(plain):
    return lc.specialize(plain, workers=1)


def mean_cosine(model, pairs):
    return np.mean([model.similarity(*pair) for pair in pairs if all(w in model for w in pair)])


def gap(model, lexicon):
    return mean_cosine(model, lexicon.pairs("synonym")) - mean_cosine(
        model, lexicon.pairs("antonym")
    )


def test_specialize_returns_a_new_model_with_contrast(plain, special):
    assert special.vectors.shape == plain.vectors.shape
    assert plain.lexicon is None
    assert gap(plain, special.lexicon) < 0.1
    assert gap(special, special.lexicon) > 0.4


def test_the_contrast_setting_sets_the_gap(plain, special):
    weak, strong = (gap(lc.specialize(plain, contrast=c), special.lexicon) for c in (0.1, 0.9))
    assert weak + 0.1 < gap(special, special.lexicon) < strong - 0.1


def test_forms_follow_their_lemma(plain, special):
    assert special.lexicon.relation("increases", "decreases") is None
    assert plain.similarity("increases", "decreases") > 0.6
    assert special.similarity("increases", "decreases") < 0.3


def test_negating_affixes_reach_unlisted_words(plain):
    pairs = [("unlikely", "likely"), ("unknown", "known"), ("illegal", "legal"), ("unable", "able")]
    lexicon = lc.Lexicon.wordnet().without(word for pair in pairs for word in pair)
    assert (
        mean_cosine(lc.specialize(plain, lexicon), pairs)
        < mean_cosine(lc.specialize(plain, lexicon, contrast=0), pairs) - 0.2
    )


@pytest.mark.parametrize("workers", [1, 3])
def test_the_network_generalises_to_unseen_pairs(workers):
    random = np.random.default_rng(0)
    vectors = random.standard_normal((4000, 16), np.float32) / 4
    pairs = random.integers(3000, size=(60_000, 2))
    sides = np.sign(vectors[:, 0])
    network = PairNetwork(16, 8, random)
    network.fit(vectors, pairs, sides[pairs].prod(axis=1), workers)
    unseen = network(vectors[3000:])
    assert (np.sign(unseen @ unseen.T) == np.outer(sides[3000:], sides[3000:])).mean() > 0.85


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
