"""Files saved by earlier releases. Add one for each format version, and never remake them."""

import shutil
from pathlib import Path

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
