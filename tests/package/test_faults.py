"""Each fault of a run, as the command line shows it: one line, and nothing written."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import lexcontrast as lc

QUICK = ["--vector-size=8", "--epochs=1", "--workers=1", "--no-wordnet"]


@pytest.fixture
def corpus(tmp_path, toy_sentences, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "a.txt").write_text("\n".join(toy_sentences))
    return path


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(([f"--{name}=0"], f"{name} must be") for name in ("window", "epochs", "negative")),
        (["--vector-size=0"], "vector_size must be"),
        (["--alpha=-1"], "alpha must be"),
        (["--alpha=nan"], "alpha must be"),
        (["--window=many"], "--window"),
        (["--alpha=1e30"], "diverged at alpha"),
        (["--min-count=99999"], "min_count=99999"),
        (["--encoding=klingon"], "not a text encoding"),
        (["--temp-dir=missing"], "--temp-dir"),
        (["--lexicon=missing.csv"], "missing.csv"),
        (["--checkpoint=a.txt"], "a.txt"),
        (["--start-from=a.txt"], "a.txt, line 1"),
        (["missing.txt"], "missing.txt"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_fault_is_one_line(cli, corpus, options, cause):
    result = cli("-q", "train", corpus, "-o", "m", *QUICK, *options)
    assert result.exit_code != 0
    (line,) = result.stderr.splitlines()
    assert cause in line
    assert list(corpus.parent.iterdir()) == [corpus]


def test_another_runs_checkpoint_is_refused(cli, corpus):
    command = "-q", "train", corpus, "--checkpoint=run", *QUICK
    assert cli(*command, "-o", "first").exit_code == 0
    result = cli(*command, "-o", "second", "--window=2")
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert "another window" in line


def command(*arguments, **options):
    whole = [sys.executable, "-m", "lexcontrast", "-q", *arguments]
    return subprocess.run(whole, capture_output=True, **options)


def test_running_out_of_memory_is_one_line(cli, corpus, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("lexcontrast.weights.random_table", exhausted)
    (line,) = cli("-q", "train", corpus, "-o", "m", *QUICK).stderr.splitlines()
    assert "Out of memory" in line


def test_words_are_printed_whatever_the_code_page(corpus):
    Path("v.vec").write_text("2 2\nhot 1 2\n热 2 1\n", "utf-8")
    done = command("similar", "v.vec", "hot", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.stdout.decode().startswith("热")


def test_the_outputs_name_decides_its_format(cli, corpus):
    assert cli("-q", "train", corpus, "-o", "m.vec", *QUICK).exit_code == 0
    assert Path("m.vec").read_text().startswith("35 8\n")


def test_a_model_is_not_saved_over_its_corpus_or_its_table(corpus):
    (table := Path("terms.csv")).write_text("hot,cold,antonym\n")
    model = lc.Trainer(vector_size=8, epochs=1, lexicon=table).fit(corpus.parent / "a.txt")
    for path in corpus, table:
        with pytest.raises(lc.InputError, match="also an input"):
            model.save(path)
