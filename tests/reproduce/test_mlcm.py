import json
import random

import pytest

import lexcontrast as lc
from lexcontrast.evaluation import standard_sets
from lexcontrast.lexicon import english
from lexcontrast.reproduce.mlcm import SCALES, strict_folds
from lexcontrast.reproduce.papers import MLCM_SETTINGS

pytest.importorskip("matplotlib")


@pytest.fixture
def corpus(tmp_path):
    words = [word for pair in [*SCALES, *english.first_sense_antonyms()[::10]] for word in pair]
    rng = random.Random(0)
    (tmp_path / "corpus.txt").write_text(" ".join(rng.sample(words * 12, len(words) * 12)))
    return tmp_path / "corpus.txt"


def test_one_command_writes_everything_and_a_second_run_trains_nothing(
    cli, corpus, tmp_path, shared_data, monkeypatch
):
    monkeypatch.setenv("LEXCONTRAST_DATA", str(shared_data / "eval"))
    out = tmp_path / "new" / "run"
    command = ["reproduce", "mlcm", corpus, "-o", out, "--vector-size", 16, "--epochs", 1]
    first = cli(*command)
    assert first.exit_code == 0, first.output
    written = "figure1.png figure2.png models report.md results.json settings.json"
    assert sorted(path.name for path in out.iterdir()) == written.split()

    settings = json.loads((out / "settings.json").read_text())["trainer"]
    assert settings.items() >= (MLCM_SETTINGS | {"vector_size": 16, "epochs": 1}).items()
    assert settings["objective"] == "mlcm"
    results = json.loads((out / "results.json").read_text())
    auc = results["scores"]["mLCM"]["lenci-benotto.auc"]["value"]
    assert f"| 0.78  | {auc:.3f} [" in first.stdout
    assert first.stdout.strip() in (out / "report.md").read_text()

    lexicons = {path.stem: lc.load(path).lexicon for path in out.glob("models/*.safetensors")}
    assert lexicons.keys() == {"skip-gram", "mlcm", "mlcm-propagate", "mlcm-strict-0-1-2"}
    assert lexicons["skip-gram"] is None
    tested = {word for pair in standard_sets.lenci_benotto("test") for word in pair[:2]}
    assert tested & set(lexicons["mlcm"].words)
    assert not tested & set(lexicons["mlcm-propagate"].words)

    second = cli(*command, "--json")
    assert second.stderr.count("Reusing") == 4
    assert json.loads(second.stdout) == results


def test_missing_data_stops_the_run_before_any_training(cli, corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXCONTRAST_DATA", str(tmp_path / "no-data"))
    result = cli("reproduce", "mlcm", corpus, "-o", tmp_path / "run")
    assert "is missing" in result.stderr
    assert not (tmp_path / "run").exists()


def test_the_commands_defaults_are_the_librarys():
    from lexcontrast.cli.reproduce import mlcm

    assert {option.name: option.default for option in mlcm.params}.items() >= MLCM_SETTINGS.items()


def test_more_strict_models_cover_more_folds_and_none_twice():
    assert strict_folds(1) == [[0, 1, 2]]
    assert strict_folds(4) == [[0, 1, 2], [3, 4, 5], [6, 7], [8, 9]]
    assert strict_folds(10) == [[fold] for fold in range(10)]
