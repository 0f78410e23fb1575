"""One contract for every algorithm, with and without subwords, under both objectives."""

from itertools import combinations, product

import numpy as np
import pytest

import lexcontrast as lc
from lexcontrast.norms import unit

VARIANTS = [
    {"algorithm": algorithm, "subwords": subwords, "objective": objective}
    for algorithm in ("skipgram", "cbow")
    for subwords in (False, True)
    for objective in ("graded", "mlcm")
]


@pytest.fixture(params=VARIANTS, ids=lambda variant: "-".join(map(str, variant.values())))
def trainer(request):
    return lc.Trainer(vector_size=24, epochs=4, sample=0, workers=1, **request.param)


def test_topics_and_contrast_are_learned(trainer, toy_sentences):
    model = trainer.fit(toy_sentences)
    # Means, since in so few dimensions one pair's cosine swings with the seed and the processor.
    heat, travel = ["weather", "water", "soup", "oven"], ["car", "train", "engine", "boat"]
    within = np.mean([model.similarity(*pair) for pair in combinations(heat, 2)])
    assert within > np.mean([model.similarity(*pair) for pair in product(heat, travel)]) + 0.3
    assert model.similarity("cheap", "inexpensive") > model.similarity("cheap", "expensive") + 0.2


def test_a_stopped_run_resumes_to_the_same_bytes(trainer, toy_sentences, tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trainer.fit(toy_sentences, checkpoint=tmp_path / "run", on_epoch=stop)
    trainer.fit(toy_sentences, checkpoint=tmp_path / "run").save(tmp_path / "resumed")
    trainer.fit(toy_sentences).save(tmp_path / "whole")
    assert (tmp_path / "resumed").read_bytes() == (tmp_path / "whole").read_bytes()


def test_a_saved_model_trains_further_as_it_began(trainer, toy_sentences, tmp_path):
    first = trainer.fit(toy_sentences)
    first.save(tmp_path / "m")
    more = [line.replace("hotel", "lodge") for line in toy_sentences if "hotel" in line]
    later = lc.Trainer(workers=1).fit(more, start_from=tmp_path / "m")
    for name in "algorithm", "subwords", "objective":
        assert later.settings[name] == first.settings[name]
    assert later.similarity("lodge", "hotel") > later.similarity("lodge", "soup") + 0.1
    np.testing.assert_allclose(later["soup"], first["soup"], atol=1e-6)
    if trainer.subwords:
        assert unit(later["sluggishly"]) @ unit(first["sluggishly"]) > 0.9


@pytest.mark.parametrize(
    "change", [{"ns_exponent": 0}, {"shrink_windows": False}, {"subwords": (2, 3)}]
)
def test_gensims_other_settings_reach_the_loop(toy_sentences, change):
    usual = lc.Trainer(vector_size=8, epochs=1, workers=1, lexicon=None)
    changed = lc.Trainer(**usual.get_params() | change).fit(toy_sentences)
    assert changed.report.losses != usual.fit(toy_sentences).report.losses


def test_subwords_cannot_be_added_to_a_trained_model(toy_sentences):
    first = lc.Trainer(vector_size=8, epochs=1, lexicon=None).fit(toy_sentences)
    with pytest.raises(lc.InputError, match="subwords=False"):
        lc.Trainer(subwords=True).fit(toy_sentences, start_from=first)


def test_the_command_takes_them(cli, toy_sentences, tmp_path):
    (corpus := tmp_path / "a.txt").write_text("\n".join(toy_sentences))
    for options, lengths in (["--subwords"], [3, 6]), (["--ngram-lengths", 2, 4], [2, 4]):
        cli("train", *options, corpus, "--algorithm=cbow", "--vector-size=8", "-o", tmp_path / "m")
        settings = lc.load(tmp_path / "m").settings
        assert (settings["subwords"], settings["algorithm"]) == (lengths, "cbow")
