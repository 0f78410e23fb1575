"""Files saved by earlier releases. Add one for each format version, and never remake them."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import lexcontrast as lc


def test_version_1_opens_whole_and_trains_on():
    model = lc.load(Path(__file__).with_name("version-1.safetensors"))
    assert sorted(model.index_to_key) == ["café", "cold", "hot", "is", "the"]
    assert model.get_vecattr("Café", "count") == 20
    assert model.similarity("hot", "cold") < 0
    assert model.lexicon.antonyms("hot") == ["cold"]
    assert (model.settings["epochs"], model.report.tokens) == (1, 80)
    assert model.state["both_tables"].shape == (5, 8)
    later = lc.Trainer(vector_size=4, lexicon=None).fit(["the tea is hot"] * 5, start_from=model)
    assert later.index_to_key == [*model.index_to_key, "tea"]


def test_a_version_1_checkpoint_resumes_after_its_first_epoch(tmp_path):
    saved = Path(__file__).with_name("checkpoint-1.safetensors")
    shutil.copy(saved, tmp_path / "checkpoint.safetensors")
    lexicon = lc.Lexicon(antonyms=[("hot", "cold")])
    trainer = lc.Trainer(vector_size=4, epochs=3, sample=0, workers=1, lexicon=lexicon)
    trained = []
    model = trainer.fit(
        ["the tea is hot", "the ice is cold"] * 200,
        checkpoint=tmp_path,
        on_epoch=lambda number, _: trained.append(number),
    )
    assert trained == [2, 3]
    first, second, _ = (loss.skipgram for loss in model.report.losses)
    assert first == 2.671671037427305
    assert second < first


# What the files below were trained on.
TEXT = [
    "The cheap hotel is small and the expensive hotel is large",
    "We write C++ and drink hot tea or cold น้ำ in İstanbul",
    "A low cost room is an inexpensive room",
] * 60
OWN = lc.Lexicon(synonyms=[("cheap", "low cost"), ("C++", "cpp")], antonyms=[("room", "hotel")])
DEFAULT_1 = Path(__file__).with_name("version-1-default.safetensors")


def test_version_1_keeps_its_words_space_and_pairs_when_trained_further(tmp_path):
    model = lc.load(DEFAULT_1)
    later = lc.Trainer(workers=1).fit(TEXT[:3] + ["a motel room"] * 5, start_from=model)
    later.save(tmp_path / "m")
    later = lc.load(tmp_path / "m")
    assert later.index_to_key == [*model.index_to_key, "motel"]
    assert np.vecdot(model.vectors, later.vectors[:-1]).min() > 0.95
    for word in "น้ำ", "İstanbul", "low cost":
        assert later.get_vecattr(word, "count") == 61
    assert (
        later.lexicon.relation("room", "hotel")
        == later.lexicon.relation("hot", "cold")
        == "antonym"
    )


@pytest.mark.parametrize(
    ("name", "settings", "start"),
    [("default", {"lexicon": ["auto", OWN]}, None), ("continued", {}, DEFAULT_1)],
)
def test_a_version_1_checkpoint_of_the_defaults_resumes_by_the_same_call(
    tmp_path, name, settings, start
):
    saved = Path(__file__).with_name(f"checkpoint-1-{name}.safetensors")
    shutil.copy(saved, tmp_path / "checkpoint.safetensors")
    trainer, trained = lc.Trainer(vector_size=8, workers=1, **settings), []

    def stop_once(number, _):
        trained.append(number)
        if number == 3:
            raise KeyboardInterrupt

    with pytest.raises(lc.InputError, match="another window"):
        lc.Trainer(vector_size=8, window=2, **settings).fit(
            TEXT, checkpoint=tmp_path, start_from=start
        )
    with pytest.raises(KeyboardInterrupt):
        trainer.fit(TEXT, checkpoint=tmp_path, start_from=start, on_epoch=stop_once)
    model = trainer.fit(TEXT, checkpoint=tmp_path, start_from=start, on_epoch=stop_once)
    assert trained == [3, 4, 5]
    assert model.similarity("room", "hotel") < 0


@pytest.mark.parametrize("name", ["version-2", "version-2-compact"])
def test_version_2_opens_whole_and_trains_on(name):
    model = lc.load(Path(__file__).with_name(f"{name}.safetensors"))
    assert model.splitter.split("Low cost C++ in İstanbul") == ["low_cost", "c++", "in", "istanbul"]
    assert (model.language, model.get_vecattr("น้ำ", "count")) == ("en", 60)
    assert model.lexicon.relation("c++", "cpp") == "synonym"
    assert model.most_similar("hotels")[0][0] == "hotel"
    later = lc.Trainer(workers=1).fit(["a motel room"] * 5, start_from=model)
    assert later.index_to_key == [*model.index_to_key, "motel"]
    assert later.similarity("room", "hotel") < 0


def test_a_version_2_checkpoint_resumes(tmp_path):
    shutil.copy(
        Path(__file__).with_name("checkpoint-2.safetensors"), tmp_path / "checkpoint.safetensors"
    )
    trainer, trained = lc.Trainer(vector_size=8, epochs=5, subwords=(3, 4), lexicon=OWN), []
    trainer.fit(TEXT, checkpoint=tmp_path, on_epoch=lambda number, _: trained.append(number))
    assert trained == [3, 4, 5]
