import logging

import pytest

import lexcontrast as lc
from lexcontrast.reproduce import trained
from lexcontrast.reproduce.trained import train_or_reuse


@pytest.fixture
def run(tmp_path, toy_sentences, caplog):
    """Call `train_or_reuse` with some settings changed, and return its first message."""
    (tmp_path / "corpus.txt").write_text("\n".join(toy_sentences[:300]))
    caplog.set_level(logging.INFO, "lexcontrast")

    def call(antonym="cold", **changes):
        lexicon = lc.Lexicon(synonyms=[("hot", "warm")], antonyms=[("hot", antonym)])
        settings = {"vector_size": 8, "epochs": 1, "workers": 1, "objective": "mlcm"} | changes
        caplog.clear()
        trainer = lc.Trainer(lexicon=lexicon, **settings)
        model = train_or_reuse(trainer, tmp_path / "corpus.txt", tmp_path / "m")
        assert (model.vectors == lc.load(tmp_path / "m").vectors).all()
        return caplog.messages[0]

    assert call().startswith("Training")
    return call


def test_a_finished_model_is_reused_whatever_the_threads(run):
    assert run().startswith("Reusing")
    assert run(workers=2).startswith("Reusing")


def test_changed_settings_or_pairs_are_noticed(run):
    assert "changed: settings" in run(window=2)
    assert "lexicon" in run(window=2, antonym="chilly")


def test_an_edit_that_keeps_the_corpus_size_is_noticed(run, tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text(corpus.read_text().replace("hot", "hit", 1))
    assert "changed: corpus" in run()


def test_a_change_of_code_is_noticed(run, tmp_path, monkeypatch, request):
    (package := tmp_path / "package").mkdir()
    monkeypatch.setattr(lc, "__file__", str(package / "__init__.py"))
    request.addfinalizer(trained._code_digest.cache_clear)
    for source in "SWEEPS = 20", "SWEEPS = 21":
        (package / "objective.py").write_text(source)
        trained._code_digest.cache_clear()
        assert "changed: code" in run()
        assert run().startswith("Reusing")


def test_a_damaged_model_or_record_means_training_again(run, tmp_path):
    (tmp_path / "m").write_bytes(b"cut short")
    assert "changed: model file" in run()
    (tmp_path / "m.json").write_text("[1")
    assert "no record" in run()
