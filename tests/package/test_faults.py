"""Each fault of a run, as the command line shows it: one line, and nothing written."""

import pytest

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
