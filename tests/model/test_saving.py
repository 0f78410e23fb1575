"""An output's name decides its format, and no save destroys an input."""

import os

import numpy as np
import pytest

from lexcontrast import InputError, Lexicon, Model, load
from lexcontrast.words.tokenizer import Tokenizer


@pytest.fixture
def model():
    return Model(["hot", "cold"], [[1, 0.5], [0, 2]], lexicon=Lexicon(antonyms=[("hot", "cold")]))


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("m.vec", b"2 2\nhot 1.0 0.5\n"),
        ("m.TXT", b"2 2\nhot 1.0 0.5\n"),
        ("m.bin", b"2 2\nhot " + np.float32(1).tobytes()),
    ],
)
def test_name_of_a_vector_file_gets_one_and_says_what_it_lacks(
    model, tmp_path, caplog, name, start
):
    model.save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert "words and vectors alone" in caplog.text
    with pytest.raises(InputError, match="Only our own format can be compact"):
        model.save(tmp_path / name, compact=True)


def test_whole_model_under_such_a_name_stays_whole(model, tmp_path):
    model.save(path := tmp_path / "m.bin", "safetensors")
    load(path).save(path)
    assert load(path).lexicon.antonyms("hot") == ["cold"]


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    "write",
    [
        lambda path, out: load(path).save_word2vec_format(out),
        lambda path, out: load(path).save(out, compact=True),
        lambda path, out: load(path, limit=1).save(out),
        lambda path, out: load(path).first_words(1).save(out),
        lambda path, out: Model(["a"], [[1]], inputs=[path]).save(out),
    ],
)
def test_save_that_would_lose_an_input_is_refused(model, tmp_path, link, write):
    model.save(path := tmp_path / "m")
    link(path, tmp_path / "link")
    before = path.read_bytes()
    for out in path, tmp_path / "link":
        with pytest.raises(InputError, match="also an input"):
            write(path, out)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["m.safetensors", "m.vec"])
def test_loaded_model_may_be_saved_where_it_came_from(model, tmp_path, name):
    model.save(tmp_path / name)
    loaded = load(tmp_path / name)
    loaded.vectors *= 2
    loaded.save(tmp_path / name)
    assert load(tmp_path / name)["cold"].tolist() == [0, 4]


def test_words_of_the_first_tokenizer_are_exported_as_typed(tmp_path):
    water, first = "\u0e19\u0e49\u0e33", Tokenizer(revision=1)
    assert first.token(water) != water
    Model([first.token(water)], [[1]], tokenizer=first).save(tmp_path / "m.vec")
    assert load(tmp_path / "m.vec").index_to_key == [water]
