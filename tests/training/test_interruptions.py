import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time

import pytest

import lexcontrast as lc

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

SETTINGS = {"vector_size": 64, "sample": 0, "epochs": 40, "workers": 1, "objective": "mlcm"}
OPTIONS = [f"--{name.replace('_', '-')}={value}" for name, value in SETTINGS.items()]
TRAIN = [sys.executable, "-m", "lexcontrast", "-q", "train", "a.txt", "-o", "m", *OPTIONS]


@pytest.fixture
def folder(tmp_path, toy_sentences):
    (tmp_path / "a.txt").write_text("\n".join(toy_sentences * 10))
    return tmp_path


@pytest.fixture
def unbroken(folder):
    lc.Trainer(**SETTINGS).fit(folder / "a.txt").save(folder / "unbroken")
    return (folder / "unbroken").read_bytes()


def stop_after_a_save(folder, number, delay):
    saved = folder / "run" / "checkpoint.safetensors"

    def stamp():
        return saved.exists() and saved.stat().st_mtime_ns

    before = stamp()
    process = subprocess.Popen([*TRAIN, "--checkpoint=run", "--checkpoint-seconds=0"], cwd=folder)
    while stamp() == before and process.poll() is None:
        time.sleep(0.002)
    time.sleep(delay)
    process.send_signal(number)
    return process.wait()


def test_twenty_kills_end_in_the_bytes_of_an_unbroken_run(folder, unbroken):
    rng = random.Random(0)
    endings = [stop_after_a_save(folder, signal.SIGKILL, rng.random() / 20) for _ in range(20)]
    assert endings.count(-signal.SIGKILL) >= 5
    subprocess.run([*TRAIN, "--checkpoint=run"], cwd=folder, check=True)
    assert (folder / "m").read_bytes() == unbroken
    assert [path.name for path in (folder / "run").iterdir()] == ["checkpoint.safetensors"]


@pytest.fixture(params=[signal.SIGINT, signal.SIGTERM])
def number(request):
    """A signal that raises KeyboardInterrupt, even in a background job, which ignores SIGINT."""
    previous = signal.signal(request.param, signal.default_int_handler)
    yield request.param
    signal.signal(request.param, previous)


def test_signals_save_before_they_take_effect(folder, unbroken, number):
    def send_soon(epoch, _):
        if epoch == 2:
            threading.Timer(0.03, os.kill, (os.getpid(), number)).start()

    trainer = lc.Trainer(**SETTINGS)
    with pytest.raises(KeyboardInterrupt):
        trainer.fit(folder / "a.txt", checkpoint=folder / "run", on_epoch=send_soon)
    epochs = []
    model = trainer.fit(
        folder / "a.txt", checkpoint=folder / "run", on_epoch=lambda n, _: epochs.append(n)
    )
    model.save(folder / "m")
    assert epochs[0] > 2
    assert (folder / "m").read_bytes() == unbroken


def test_another_run_cannot_take_over_a_checkpoint(tmp_path, toy_sentences):
    settings = SETTINGS | {"epochs": 1}
    lc.Trainer(**settings).fit(toy_sentences, checkpoint=tmp_path)
    saved = (tmp_path / "checkpoint.safetensors").read_bytes()
    for changes, corpus, cause in [
        ({"window": 2}, toy_sentences, "window"),
        ({"lexicon": None}, toy_sentences, "lexicon"),
        ({}, toy_sentences[::-1], "corpus"),
    ]:
        with pytest.raises(lc.InputError, match=f"another {cause}"):
            lc.Trainer(**settings | changes).fit(corpus, checkpoint=tmp_path)
    assert (tmp_path / "checkpoint.safetensors").read_bytes() == saved


@pytest.mark.parametrize("phase", ["reading", "training"])
@pytest.mark.parametrize("number", [signal.SIGINT], indirect=True)
def test_ctrl_c_stops_an_endless_job_and_leaves_nothing(tmp_path, toy_sentences, phase, number):
    def endless():
        while True:
            yield from toy_sentences

    threads = threading.active_count()
    timer = threading.Timer(0.5, os.kill, (os.getpid(), number))
    trainer = lc.Trainer(epochs=100_000, window=50, negative=200, sample=0, temp_dir=tmp_path)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        trainer.fit(endless() if phase == "reading" else toy_sentences * 10)
    timer.join()
    assert threading.active_count() == threads
    assert not list(tmp_path.iterdir())


def test_full_or_missing_temporary_disk(toy_sentences, tmp_path, monkeypatch, require):
    with pytest.raises(lc.InputError, match="temp_dir"):
        lc.Trainer(temp_dir=tmp_path / "missing").fit(toy_sentences)
    require(sys.platform == "linux", "needs /dev/full")
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: open("/dev/full", "rb+", 0))  # noqa: PTH123, SIM115
    with pytest.raises(lc.InputError, match=r"is full.*temp_dir"):
        lc.Trainer().fit(toy_sentences)


def test_a_signal_in_a_callback_loses_no_epoch(tmp_path, toy_sentences, number):
    def score(epoch, _):
        if epoch == 3:
            signal.raise_signal(number)

    trainer, epochs = lc.Trainer(**SETTINGS | {"epochs": 5}), []
    with pytest.raises(KeyboardInterrupt):
        trainer.fit(toy_sentences, checkpoint=tmp_path, on_epoch=score)
    model = trainer.fit(toy_sentences, checkpoint=tmp_path, on_epoch=lambda n, _: epochs.append(n))
    assert epochs == [4, 5]
    assert (model.vectors == trainer.fit(toy_sentences).vectors).all()


def test_a_folder_has_one_run_at_a_time(tmp_path, toy_sentences):
    def second_run(*_):
        with pytest.raises(lc.InputError, match="Another run is using"):
            lc.Trainer(seed=2).fit(toy_sentences, checkpoint=tmp_path)
        refused.append(True)

    refused = []
    lc.Trainer(**SETTINGS | {"epochs": 1}).fit(
        toy_sentences, checkpoint=tmp_path, on_epoch=second_run
    )
    assert refused
    assert [path.name for path in tmp_path.iterdir()] == ["checkpoint.safetensors"]


def test_checkpoints_do_not_change_the_default_models_bytes(tmp_path, wikipedia_sample):
    settings = {"vector_size": 50, "workers": 1, "epochs": 2, "window": 20}
    lc.Trainer(**settings).fit(wikipedia_sample).save(tmp_path / "a")
    often = lc.Trainer(**settings, checkpoint_seconds=0)
    often.fit(wikipedia_sample, checkpoint=tmp_path / "run").save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_a_closed_log_pipe_does_not_lose_the_model(folder):
    read, write = os.pipe()
    os.close(read)
    command = [part for part in TRAIN if part != "-q"]
    done = subprocess.run(
        [*command, "--epochs=1"], cwd=folder, stdout=subprocess.DEVNULL, stderr=write
    )
    os.close(write)
    assert done.returncode == 0
    assert "cheap" in lc.load(folder / "m")
