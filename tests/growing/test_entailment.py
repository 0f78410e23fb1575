from importlib.util import find_spec

import numpy as np
import pytest

from lexcontrast import InputError, Lexicon, Model
from lexcontrast.growing import EntailmentJudge, entailment, grow, judges
from lexcontrast.growing.verdicts import scores_of
from lexcontrast.lexicon.links import Kind
from lexcontrast.pretrained import load_cross_encoder

WORDS = ["sofa", "couch", "red", "blue", "light"]


@pytest.fixture(scope="module", autouse=True)
def models_extra(require):
    require(find_spec("sentence_transformers"), "needs the 'models' extra")


def save_tiny_model(folder, labels):
    import tokenizers
    import torch
    import transformers

    vocabulary = {word: at for at, word in enumerate(["[PAD]", "[UNK]", "They", ".", *WORDS])}
    splitter = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, unk_token="[UNK]"))
    splitter.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=splitter, pad_token="[PAD]")
    tokenizer.save_pretrained(folder)
    config = transformers.DebertaV2Config(
        vocab_size=len(vocabulary),
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        relative_attention=True,
        position_buckets=32,
        pos_att_type=["p2c", "c2p"],
        initializer_range=0.5,
        id2label=dict(enumerate(labels)),
    )
    torch.manual_seed(0)
    transformers.DebertaV2ForSequenceClassification(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    labels = ["NEUTRAL", "CONTRADICTION", "ENTAILMENT"]
    return save_tiny_model(tmp_path_factory.mktemp("tiny"), labels)


def test_the_fast_path_gives_the_librarys_own_answers(tiny, monkeypatch):
    monkeypatch.setattr(entailment, "has_fast_bfloat16", lambda model: False)
    # From 2 to 50 tokens, in no order: some pass the distances that have a row each.
    rng = np.random.default_rng(0)
    texts = [" ".join(rng.choice(WORDS, size)) for size in rng.integers(1, 26, 80)]
    pairs = list(zip(texts[::2], texts[1::2], strict=True))
    expected = load_cross_encoder(tiny).predict(pairs, apply_softmax=True)
    found = entailment.EntailmentModel(tiny).ask(texts[::2], texts[1::2])
    np.testing.assert_allclose(found, expected[:, [2, 1]], atol=1e-4)
    assert found[:, 0].std() > 0.01


def test_numbers_and_endless_words_are_not_judged(tiny):
    pairs = [("red", "4k"), ("--", "red"), ("red_" * 99, "blue"), ("light_red", "blue")]
    assert EntailmentJudge(tiny).score(pairs).any(axis=1).tolist() == [False, False, False, True]


def test_labels_follow_both_directions():
    scores = [[0.99, 0, 0.99, 0], [0.99, 0, 0.6, 0], [0, 0.99, 0, 0.99], [0.02, 0.3, 0.02, 0.3]]
    kinds, strengths = EntailmentJudge().label(np.array(scores, np.float32))
    assert kinds[:3].tolist() == [Kind.SYNONYM, Kind.KIN, Kind.SIBLING]
    assert strengths[0] > strengths[1] > strengths[3] == 0


def test_a_model_that_cannot_judge_is_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot load the model"):
        EntailmentJudge(tmp_path).score([("red", "blue")])
    with pytest.raises(InputError, match="its labels are sad, glad"):
        EntailmentJudge(save_tiny_model(tmp_path, ["sad", "glad"])).score([("red", "blue")])
    with pytest.raises(InputError, match="frame must have"):
        EntailmentJudge(frame="They run.")


def test_the_command_writes_a_table_and_resumes(cli, tiny, tmp_path, monkeypatch):
    vectors, words, table = (tmp_path / name for name in ("a.vec", "words.txt", "pairs.csv"))
    vectors.write_bytes("3 2\ncafé 1 2\nred 2 1\nblue 1 1\n".encode("latin-1"))
    words.write_bytes("café\r\n\r\nred\r\n".encode("cp1252"))
    command = ["grow", vectors, "-o", table, "--judge", tiny, "--words", words]
    for option in "--words-encoding", "--encoding":
        assert f"({option})" in cli(*command).stderr
        command += [option, "latin-1"]
    # A model with random weights is sure of nothing, so every pair is made a synonym.
    monkeypatch.setattr(judges, "_LOG_ODDS_OF_STRENGTH", (-99, 9))
    monkeypatch.setattr(judges, "_LEAST_ENTAILMENT_OF_SYNONYMS", -1)
    monkeypatch.setattr(judges, "_LEAST_CONTRADICTION", 2)
    assert "3 synonym" in cli(*command).stdout
    first = table.read_bytes()
    monkeypatch.delattr(EntailmentJudge, "_ask")
    assert cli(*command).exit_code == 0
    assert table.read_bytes() == first
    assert "also an input" in cli(*command, "--checkpoint", table).stderr


def test_a_model_that_changes_in_its_folder_is_asked_again(tmp_path):
    pairs, labels = [("red", "blue")], ["neutral", "contradiction", "entailment"]
    found = []
    for order in labels, labels[::-1]:
        judge = EntailmentJudge(save_tiny_model(tmp_path / "judge", order))
        found.append(scores_of(pairs, judge, tmp_path / "verdicts"))
        np.testing.assert_array_equal(found[-1], judge.score(pairs))
    assert not np.allclose(*found)


def test_the_real_judge_tells_synonyms_from_siblings():
    model = Model(WORDS[:4], [[1, 0], [1, 0.1], [0, 1], [0.1, 1]], language="en")
    grown = grow(model, neighbours=1)
    assert grown.pairs("synonym") == Lexicon([("couch", "sofa")]).pairs("synonym")
    assert grown.siblings("red") == ["blue"]
