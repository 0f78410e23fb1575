"""Whatever goes wrong in a save or an export, the previous file stays whole."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from lexcontrast import InputError, Model
from lexcontrast.search import export

resource = pytest.importorskip("resource")

FORMATS = ["safetensors", "word2vec", "word2vec-binary", "glove", "projector"]


def model_of(size):
    words = [f"word{chr(97 + row % 26) * (1 + row // 26)}" for row in range(size)]
    return Model(words, np.random.default_rng(0).random((size, 20)))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def small_disk():
    """Writes past 4 KB fail, as they do on a full disk."""
    previous = resource.getrlimit(resource.RLIMIT_FSIZE)

    def run(action):
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, previous[1]))
        try:
            return action()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, previous)

    return run


@pytest.mark.parametrize("format", FORMATS)
def test_full_disk(cli, small_disk, tmp_path, format):
    model_of(100).save(tmp_path / "large")
    export(model_of(3), tmp_path / "out", format)
    before = contents(tmp_path)
    result = small_disk(
        lambda: cli("export", tmp_path / "large", "-o", tmp_path / "out", "-f", format)
    )
    assert result.exit_code == 1
    assert "too large" in result.stderr
    assert result.stderr.count("\n") == 1
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("method", "nameless"), [("save", True), ("save", False), ("save_word2vec_format", True)]
)
def test_kill_in_the_middle_of_a_write(tmp_path, method, nameless):
    nameless &= hasattr(os, "O_TMPFILE")
    model_of(100).save(tmp_path / "large")
    (tmp_path / "out").write_bytes(b"previous")
    # The system kills the process at its 4,097th byte, with no chance to clean up.
    script = f"""
import os, resource, signal, lexcontrast
if not {nameless}:
    vars(os).pop("O_TMPFILE", None)
model = lexcontrast.load("large")
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
model.{method}("out")
"""
    finished = subprocess.run([sys.executable, "-B", "-c", script], cwd=tmp_path, check=False)
    assert finished.returncode == -signal.SIGXFSZ
    assert (tmp_path / "out").read_bytes() == b"previous"
    assert len(contents(tmp_path)) == (2 if nameless else 3)
    model_of(3).save(tmp_path / "out")
    assert len(contents(tmp_path)) == 2


@pytest.mark.parametrize("format", FORMATS)
def test_missing_folder(tmp_path, format):
    with pytest.raises(InputError, match="does not exist"):
        export(model_of(3), tmp_path / "missing" / "out", format)


def test_read_only_folder(tmp_path, monkeypatch):
    # Permission bits do not bind root, under which containers run tests.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(InputError, match="read-only"):
        model_of(3).save(tmp_path / "out")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("value", [np.nan, -np.inf])
def test_non_finite_vectors_are_never_written(tmp_path, format, value):
    model = model_of(3)
    model.vectors[1, 4] = value
    with pytest.raises(InputError, match="NaN or infinity"):
        export(model, tmp_path / "out", format)
    assert contents(tmp_path) == {}
