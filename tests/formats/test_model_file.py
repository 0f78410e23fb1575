import json
import os
import pickle
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import psutil
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from numpy.testing import assert_allclose, assert_array_equal

from lexcontrast import InputError, Lexicon, Model, load
from lexcontrast.formats import native, quantised
from lexcontrast.norms import lengths
from lexcontrast.words.tokenizer import Tokenizer

NUMBERS = st.integers(-1000, 1000).map(lambda number: number / 8)


@pytest.fixture
def model():
    padded = np.arange(48, dtype=np.float32).reshape(3, 16)
    return Model(
        ["cheap", "new york", "costly"],
        padded[:, :5],
        counts=[9, 5, 2**40],
        tokenizer=Tokenizer("whitespace", "en", frozenset({"C++"})),
        language="en",
        lexicon=Lexicon(antonyms=[("cheap", "costly")]),
        settings={"window": 5, "alpha": 0.025},
        state={"context": padded[:, 5:10], "step": np.array(7)},
    )


@pytest.fixture
def path(model, tmp_path):
    model.save(tmp_path / "m.safetensors")
    return tmp_path / "m.safetensors"


def assert_equal_models(loaded, model):
    assert (loaded.index_to_key, loaded.splitter) == (model.index_to_key, model.splitter)
    assert (loaded.settings, loaded.language) == (model.settings, model.language)
    assert loaded.lexicon.antonyms("cheap") == ["costly"]
    assert_array_equal(loaded.vectors, model.vectors, strict=True)
    assert_array_equal(loaded.counts, model.counts, strict=True)
    assert loaded.state.keys() == model.state.keys()
    for name, array in model.state.items():
        assert_array_equal(loaded.state[name], array, strict=True)


@pytest.mark.parametrize("mmap", [False, True])
@pytest.mark.parametrize("name", ["m.safetensors", "m.model", "m.safetensors.gz"])
def test_everything_comes_back_and_can_be_pickled(model, tmp_path, name, mmap):
    model.save(tmp_path / name)
    assert_equal_models(load(tmp_path / name, mmap=mmap), model)
    assert_equal_models(pickle.loads(pickle.dumps(load(tmp_path / name, mmap=mmap))), model)
    assert load(tmp_path / name, mmap=mmap).vectors.flags.writeable is not mmap


@given(
    words=st.lists(st.text(), max_size=8, unique=True),
    state=arrays.arrays(
        arrays.scalar_dtypes() | arrays.unicode_string_dtypes(),
        arrays.array_shapes(min_dims=0, min_side=0),
    ),
)
def test_any_words_and_arrays_round_trip(tmp_path_factory, words, state):
    path = tmp_path_factory.getbasetemp() / "property.safetensors"
    vectors = np.random.default_rng(0).normal(size=(len(words), 3)).astype(np.float32)
    Model(words, vectors, state={"any": state}).save(path)
    loaded = load(path)
    assert loaded.index_to_key == words
    assert_array_equal(loaded.vectors, vectors, strict=True)
    assert_array_equal(loaded.state["any"], state)
    assert (loaded.state["any"].shape, loaded.state["any"].dtype.name) == (
        state.shape,
        state.dtype.name,
    )


def test_safetensors_itself_reads_the_file(model, path):
    tensors = safetensors.numpy.load_file(path)
    assert_array_equal(tensors["vectors"], model.vectors)
    assert json.loads(tensors["words"].tobytes()) == model.index_to_key


def test_another_process_writes_the_same_bytes(path, tmp_path):
    script = "import sys, lexcontrast; lexcontrast.load(sys.argv[1]).save(sys.argv[2])"
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    subprocess.run(
        [sys.executable, "-c", script, path, tmp_path / "2"], check=True, env=environment
    )
    assert (tmp_path / "2").read_bytes() == path.read_bytes()


def test_saved_file_has_ordinary_permissions(path, tmp_path):
    (tmp_path / "ordinary").touch()
    assert path.stat().st_mode == (tmp_path / "ordinary").stat().st_mode


def test_query_on_a_mapped_model_reads_neither_state_nor_lexicon(model, path, monkeypatch):
    model.state = {"context": np.zeros(2**23, np.uint8)}
    model.save(path)
    monkeypatch.delattr(Lexicon, "from_arrays")
    tracemalloc.start()
    loaded = load(path, mmap=True)
    loaded.most_similar("cheap")
    shown = repr(loaded)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20
    assert (
        shown == "<lexcontrast.Model: 3 words, 5 dimensions, whitespace tokenizer, with a lexicon>"
    )


def test_loaded_model_holds_no_file_and_outlives_its_own(model, path):
    loaded, process = load(path), psutil.Process()
    assert str(path) not in [file.path for file in process.open_files()]
    path.write_bytes(b"something else")
    assert_equal_models(loaded, model)


def test_mapped_model_can_be_saved_over_its_file(model, path):
    mapped = load(path, mmap=True)
    mapped.save(path)
    assert_equal_models(mapped, model)
    assert_equal_models(load(path), model)


def test_version_1_keeps_its_rules_for_words_when_saved_again(tmp_path):
    old = load(Path(__file__).with_name("version-1.safetensors"))
    old.save(tmp_path / "again")
    again = load(tmp_path / "again")
    assert again.splitter == old.splitter == Tokenizer("unicode", revision=1)
    assert (again.settings, again.report) == (old.settings, old.report)
    assert again.lexicon.antonyms("hot") == ["cold"]
    assert_array_equal(again.state["both_tables"], old.state["both_tables"], strict=True)


@pytest.mark.parametrize("mmap", [False, True])
@pytest.mark.parametrize("compact", [False, True])
def test_limit_gives_the_first_words_and_no_state(model, path, mmap, compact):
    model.save(path, compact=compact)
    part = load(path, mmap, limit=2)
    assert (part.index_to_key, part.counts.tolist()) == (["cheap", "new york"], [9, 5])
    assert_array_equal(part.vectors, load(path).vectors[:2])
    assert (part.state, part.lexicon.antonyms("cheap")) == (None, ["costly"])
    with pytest.raises(InputError, match="at least 1"):
        load(path, limit=0)


@pytest.mark.parametrize("size", [99, 300])
def test_compact_file_is_a_sixth_and_keeps_cosines_and_lengths(tmp_path, size):
    rng = np.random.default_rng(0)
    # Off centre, with one wide column, rows of every length, and a zero row.
    vectors = rng.normal(0.5, [8] + [1] * (size - 1), (500, size)) * rng.lognormal(0, 3, (500, 1))
    vectors[7] = 0
    words, lexicon = [f"w{row}" for row in range(500)], Lexicon(antonyms=[("w1", "w2")])
    state = {"context_vectors": np.ones((500, size), np.float32)}
    model = Model(words, vectors, counts=range(500), lexicon=lexicon, state=state)
    model.save(full := tmp_path / "full")
    model.save(small := tmp_path / "small", compact=True)
    assert small.stat().st_size < full.stat().st_size / 6

    loaded = load(small)
    assert (loaded.index_to_key, loaded.state) == (words, None)
    assert loaded.opposites("w1", 1) == [("w2", 1)]
    assert_array_equal(loaded.counts, model.counts)
    assert_allclose(loaded.norms, model.norms, rtol=1e-5)
    before, after = (units @ units.T for units in map(Model.get_normed_vectors, (model, loaded)))
    assert np.abs(after - before).mean() < 0.003


@pytest.mark.parametrize("bits", [4, 7])
@given(arrays.arrays(np.float32, arrays.array_shapes(min_dims=2, max_dims=2), elements=NUMBERS))
def test_any_small_table_survives_quantising(bits, vectors):
    restored = quantised.restore(quantised.quantise(vectors, bits))
    assert np.all(lengths(restored - vectors) <= 6 / 2**bits * lengths(vectors))


def test_newer_version_says_to_upgrade(model, path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(native, "FORMAT_VERSION", native.FORMAT_VERSION + 1)
        model.save(path)
    with pytest.raises(InputError, match="Upgrade lexcontrast"):
        load(path)


def test_foreign_safetensors_is_named(path):
    safetensors.numpy.save_file({"embeddings": np.ones((2, 2))}, path)
    with pytest.raises(InputError, match="not a lexcontrast model"):
        load(path)


@pytest.mark.parametrize("dtype", [b"|O8", b",f4"])
def test_damaged_type_is_named(path, dtype):
    path.write_bytes(path.read_bytes().replace(b"<i8", dtype))
    with pytest.raises(InputError, match="unknown type"):
        load(path)


@pytest.mark.parametrize("length", [12, 200, -1])
def test_truncated_file_is_named(path, length):
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(InputError, match=r"m\.safetensors is damaged or cut short"):
        load(path, mmap=True)
