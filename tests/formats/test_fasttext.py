"""A .bin gives the vectors that fastText itself gives, for known and unknown words."""

import gzip
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from gensim.models.fasttext import load_facebook_vectors
from gensim.test.utils import datapath
from numpy.testing import assert_allclose, assert_array_equal

from lexcontrast import InputError, Model, load

LINES = ["die Größe der Straße", "水壶 und 茶杯 😀 banana", "der kleine Hund bellt laut"]
UNKNOWN = ["Straßenbahn", "größer", "茶壶", "😀😀", "x", "bananana", "<der>"]


@pytest.fixture(scope="module")
def fasttext(require):
    require(shutil.which("fasttext"), "needs the fasttext program")

    def run(*arguments, text=b""):
        command = ["fasttext", *map(str, arguments)]
        return subprocess.run(command, input=text, capture_output=True, check=True).stdout

    return run


@pytest.fixture
def train(fasttext, tmp_path):
    def run(task, *options, lines=LINES):
        label = b"__label__%d " if task == "supervised" else b"%d "
        rows = [line if isinstance(line, bytes) else line.encode() for line in lines * 5]
        text = b"".join(label % (at % 2) + row + b"\n" for at, row in enumerate(rows))
        (tmp_path / "in.txt").write_bytes(text)
        files = "-input", tmp_path / "in.txt", "-output", tmp_path / "m"
        fasttext(task, *files, "-dim", 6, "-bucket", 997, "-minCount", 1, "-thread", 1, *options)
        return tmp_path / "m.bin"

    return run


def its_vectors(fasttext, path, words):
    printed = fasttext("print-word-vectors", path, text=b"\n".join(words) + b"\n")
    return np.array([line.split()[1:] for line in printed.splitlines()], np.float32)


@pytest.mark.parametrize(
    "arguments", [["skipgram"], ["cbow", "-minn", 1, "-maxn", 9], ["supervised", "-maxn", 4]]
)
def test_vectors_are_the_programs_own(fasttext, train, arguments):
    model = load(path := train(*arguments))
    words = model.index_to_key + UNKNOWN
    assert "</s>" in model
    assert not any(word in model for word in [*UNKNOWN, "__label__0"])
    assert model.get_vecattr("der", "count") == 10
    expected = its_vectors(fasttext, path, [word.encode() for word in words])
    assert_allclose(model[words], expected, rtol=1e-4, atol=1e-7)


def test_broken_word_has_the_programs_vector(fasttext, train):
    broken = ["水杯".encode()[:-1], b"\x80\x81ab"]
    with pytest.warns(UserWarning, match="2 of its words"):
        model = load(path := train("skipgram", lines=LINES + broken))
    words = [word.decode(errors="backslashreplace") for word in broken]
    assert_allclose(model[words], its_vectors(fasttext, path, broken), rtol=1e-4, atol=1e-7)


def test_quantised_model_is_named(fasttext, train, tmp_path):
    train("supervised", "-maxn", 4)
    fasttext("quantize", "-input", tmp_path / "in.txt", "-output", tmp_path / "m")
    with pytest.raises(InputError, match="quantised fastText model"):
        load(tmp_path / "m.ftz")


@pytest.fixture(scope="module")
def path():
    return Path(datapath("lee_fasttext_new.bin"))


def test_file_and_gensims_object_give_gensims_vectors(path):
    theirs = load_facebook_vectors(str(path))
    words = ["the", "government", "governmentally", "xyzzy"]
    for model in load(path), Model.from_gensim(theirs):
        assert_allclose(model[words], theirs[words], atol=1e-6)


@pytest.mark.parametrize("name", ["m.bin", "m.bin.gz"])
def test_limit_keeps_every_ngram(path, tmp_path, name):
    pack = gzip.compress if name.endswith(".gz") else bytes
    (tmp_path / name).write_bytes(pack(path.read_bytes()))
    whole, part = load(path), load(tmp_path / name, limit=20)
    assert part.index_to_key == whole.index_to_key[:20]
    assert_array_equal(part.vectors, whole.vectors[:20])
    assert_array_equal(part["xyzzy"], whole["xyzzy"])


def test_subwords_survive_our_format_and_the_bin_is_not_overwritten(path, tmp_path):
    model = load(shutil.copy(path, tmp_path / "m.bin"))
    model.save(tmp_path / "m.safetensors")
    assert_array_equal(load(tmp_path / "m.safetensors")["xyzzy"], model["xyzzy"])
    with pytest.raises(InputError, match="also an input"):
        model.save(tmp_path / "m.bin")


@pytest.mark.parametrize("length", [10, 200, 100_000, -1])
def test_cut_file_is_named(path, tmp_path, length):
    (tmp_path / "m.bin").write_bytes(path.read_bytes()[:length])
    with pytest.raises(InputError, match=r"m\.bin is damaged or cut short"):
        load(tmp_path / "m.bin")


@pytest.mark.parametrize("offset", [4, 8, 40, 48, 64, 68, 72])
def test_false_size_in_the_header_is_refused(path, tmp_path, offset):
    content = bytearray(path.read_bytes())
    struct.pack_into("<i", content, offset, 2**31 - 1)
    (tmp_path / "m.bin").write_bytes(content)
    with pytest.raises(InputError):
        load(tmp_path / "m.bin")
