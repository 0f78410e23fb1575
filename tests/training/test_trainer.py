import logging
import math
import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone

import lexcontrast as lc
from lexcontrast import limits, weights

QUICK = {"vector_size": 32, "epochs": 2, "sample": 0, "alpha": 0.025, "workers": 1}


def trainer(**changes):
    return lc.Trainer(**QUICK | changes)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(
            (name, 0)
            for name in ("window", "vector_size", "epochs", "negative", "workers", "alpha")
        ),
        *(("alpha", value) for value in (-1, math.nan, math.inf, "0.1")),
        ("window", 2.5),
        ("window", True),
        ("window", limits.MAX_WINDOW + 1),
        ("negative", limits.MAX_NEGATIVE + 1),
        ("vector_size", limits.MAX_VECTOR_SIZE + 1),
        ("max_final_vocab", limits.MAX_VOCABULARY + 1),
        ("contrast", 2),
        ("objective", "cbow"),
        ("tokenizer", "spacy"),
        ("lexicon", 3),
        ("epochs", "many"),
        ("sample", "some"),
        ("text_field", []),
        ("text_field", ["title", 3]),
        ("language", 49),
    ],
)
def test_bad_settings_are_refused_by_the_constructor(name, value):
    with pytest.raises(lc.InputError, match=f"^{name} must be"):
        lc.Trainer(**{name: value})


def test_skipgram_learns_topics_and_confuses_antonyms(toy_sentences):
    model = trainer(lexicon=None, workers=-1).fit(toy_sentences)
    assert model.similarity("cheap", "expensive") > 0.9 > model.similarity("cheap", "hot")
    first, second = (loss.skipgram for loss in model.report.losses)
    assert 0 < second < first < 6 * math.log(2)


@pytest.mark.parametrize("objective", ["mlcm", "graded"])
def test_contrast_parts_antonyms(toy_sentences, objective):
    model = trainer(objective=objective).fit(toy_sentences)
    assert model.similarity("cheap", "inexpensive") > model.similarity("cheap", "expensive") + 0.25
    assert model.opposites("cheap")[0][0] in ("expensive", "costly")
    for fact in ("27,000", "epoch 2 loss", model.report.instruction_set, "pairs"):
        assert fact in str(model.report)


def test_the_gradient_in_the_loop_lowers_its_loss(toy_sentences):
    idle, active = (
        trainer(contrast=value).fit(toy_sentences).report.losses[-1] for value in (0, 1)
    )
    assert 0 < active.contrast < 0.95 * idle.contrast


def test_generators_are_read_once_and_trained_every_epoch(toy_sentences):
    once = trainer().fit(sentence for sentence in toy_sentences)
    np.testing.assert_array_equal(once.vectors, trainer().fit(toy_sentences).vectors)
    assert not np.array_equal(once.vectors, trainer(seed=2).fit(toy_sentences).vectors)


def test_one_seed_gives_the_same_bytes_in_other_processes(toy_sentences, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(toy_sentences))
    (tmp_path / "terms.csv").write_text("cheap,the price,synonym\nhot,of a,antonym\n")
    for name in "12":
        command = f"train a.txt -o {name} --workers 1 --vector-size 8 --lexicon terms.csv".split()
        options = {"cwd": tmp_path, "env": os.environ | {"PYTHONHASHSEED": name}}
        subprocess.run([sys.executable, "-m", "lexcontrast", *command], check=True, **options)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


@pytest.mark.parametrize(
    "words",
    [
        "der die und ist nicht fast hell dunkel haus wasser sehr schnell langsam stadt",
        "17 4 230 9 51 1200 n4 n17",
    ],
)
def test_english_wordnet_is_kept_from_other_text(words):
    rng = random.Random(0)
    corpus = [" ".join(rng.choices(words.split(), k=10)) for _ in range(200)]
    with pytest.warns(UserWarning, match="plain skip-gram"):
        guarded = trainer().fit(corpus)
    np.testing.assert_array_equal(guarded.vectors, trainer(lexicon=None).fit(corpus).vectors)


@pytest.mark.parametrize("alpha", [5, 1e30])
def test_divergence_names_alpha(toy_sentences, alpha):
    with pytest.raises(lc.InputError, match="diverged at alpha"):
        trainer(alpha=alpha).fit(toy_sentences)


@pytest.mark.parametrize("shape", [{"window": 100}, {"negative": 100}, {"vector_size": 1}, {}])
def test_five_words_do_not_diverge(shape):
    rng = random.Random(0)
    corpus = [
        " ".join(rng.choices(["hot", "cold", "warm", "tea", "the"], k=200)) for _ in range(20)
    ]
    model = lc.Trainer(**{"sample": 0, "vector_size": 16} | shape).fit(corpus)
    assert np.isfinite(model.vectors).all()


def test_single_words_are_no_corpus():
    with pytest.raises(lc.InputError, match="No line of the corpus has two words"):
        trainer().fit(["cheap", "hotel"] * 20)


def test_tables_that_cannot_fit_are_refused(toy_sentences, monkeypatch):
    monkeypatch.setattr(weights, "usable_memory", lambda: 10**8)
    with pytest.raises(lc.InputError, match=r"need 0\.7 GB.*vector_size.*max_final_vocab"):
        trainer(vector_size=16_000, min_count=1, lexicon=None).fit(
            [" ".join(map(str, range(5500)))]
        )


def test_unknown_instruction_set(toy_sentences, monkeypatch):
    monkeypatch.setenv("LEXCONTRAST_ISA", "baseline")
    assert trainer(lexicon=None).fit(toy_sentences).report.instruction_set == "baseline"
    monkeypatch.setenv("LEXCONTRAST_ISA", "vax")
    with pytest.raises(lc.InputError, match="LEXCONTRAST_ISA is 'vax'"):
        trainer().fit(toy_sentences)


def test_callback_scores_each_epoch_and_stops_early(toy_sentences):
    seen = []

    def score(epoch, model):
        seen.append(model)
        return epoch == 2

    final = trainer(epochs=5).fit(toy_sentences, on_epoch=score)
    assert len(seen) == len(final.report.losses) == 2
    np.testing.assert_array_equal(seen[1].vectors, final.vectors)


def test_trainers_can_be_copied_and_shown():
    original = lc.Trainer(window=3, lexicon=["auto", lc.Lexicon(antonyms=[("a", "b")])])
    for copy in (pickle.loads(pickle.dumps(original)), clone(original)):
        assert repr(copy) == repr(original)
        assert copy.set_params(window=4).settings.window == 4
    assert repr(original).startswith("Trainer(window=3, lexicon=['auto', <lexcontrast.Lexicon")


def test_scripts_see_logging_and_no_bar(toy_sentences, capfd, caplog):
    with caplog.at_level(logging.INFO, "lexcontrast"):
        trainer().fit(toy_sentences)
    assert capfd.readouterr() == ("", "")
    assert "27,000 tokens" in caplog.text


def test_output_is_checked_before_the_corpus_is_read(cli, tmp_path):
    (corpus := tmp_path / "a.txt").write_bytes(b"\0")
    assert "does not exist" in cli("train", corpus, "-o", tmp_path / "no" / "m").stderr
    for given in (corpus, corpus.parent):
        assert "also an input" in cli("train", given, "-o", corpus).stderr


@pytest.mark.parametrize("workers", [2, 16])
def test_copies_of_hot_rows_are_merged_into_as_good_a_model(toy_sentences, workers):
    alone, together = (
        trainer(lexicon=None, epochs=5, workers=count).fit(toy_sentences * 5)
        for count in (1, workers)
    )
    assert together.report.losses[-1].skipgram < alone.report.losses[-1].skipgram * 1.03
    assert together.similarity("cheap", "expensive") > 0.9 > together.similarity("cheap", "hot")
