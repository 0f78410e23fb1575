import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from lexcontrast import InputError
from lexcontrast.coref import mine, read_chains, shards

CHAINS = [[f"Name{n}", "She"] for n in range(12)]


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text("\n\n".join(f"Name{n} came.\nShe left." for n in range(12)))
    return path


def capitals(before=lambda text: None):
    """A resolver made inside a function, so that it is sent to workers by value."""

    def resolver(text):
        before(text)
        return [[word.span() for word in re.finditer(r"[A-Z]\w+", text)]]

    return resolver


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_second_run_mines_only_the_missing_shards(corpus, tmp_path):
    output = tmp_path / "chains"
    assert mine(corpus, output, resolver=capitals(), workers=2, shard_size=40).chains == 12
    assert list(read_chains(output)) == CHAINS
    whole = contents(output)
    lost, *kept = sorted(output.iterdir())
    lost.unlink()
    inodes = [path.stat().st_ino for path in kept]
    assert mine(corpus, output, resolver=capitals(), workers=1, shard_size=40).chains == 12
    assert contents(output) == whole
    assert [path.stat().st_ino for path in kept] == inodes

    corpus.write_text(corpus.read_text().replace("Name3", "Other"))
    with pytest.raises(InputError, match="does not come from this corpus"):
        mine(corpus, output, resolver=capitals(), shard_size=40)
    assert contents(output) == whole


def test_a_failed_document_is_reported_on_every_run_and_stops_none(corpus, tmp_path, caplog):
    resolver = capitals(lambda text: 1 / ("Name2 " not in text))
    for _ in range(2):
        caplog.clear()
        mine(corpus, tmp_path / "chains", resolver=resolver, workers=1)
        assert f"Skipped {corpus}, line 7: ZeroDivisionError" in caplog.text
        assert list(read_chains(tmp_path / "chains")) == CHAINS[:2] + CHAINS[3:]


@pytest.mark.parametrize(
    ("fault", "message"),
    [(lambda text: 1 / 0, "Every document failed"), (lambda text: os._exit(1), "A worker died")],
)
def test_a_broken_resolver_finishes_no_shard(corpus, tmp_path, fault, message):
    with pytest.raises(InputError, match=message):
        mine(corpus, tmp_path / "chains", resolver=capitals(fault), workers=1)
    assert not contents(tmp_path / "chains")


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_no_worker_outlives_a_killed_run(corpus, tmp_path, ending):
    script = """
import pathlib, sys, time
from lexcontrast.coref import mine
started = pathlib.Path("started")
mine(sys.argv[1], "chains", workers=1, resolver=lambda text: started.touch() or time.sleep(600))
"""
    run = psutil.Popen([sys.executable, "-c", script, corpus], cwd=tmp_path)
    while not (tmp_path / "started").exists():
        assert run.poll() is None
        time.sleep(0.05)
    left = run.children(recursive=True)
    assert left
    getattr(run, ending)()
    deadline = time.monotonic() + 60
    while left and time.monotonic() < deadline:
        left = [child for child in left if is_alive(child)]
        time.sleep(0.05)
    for child in left:
        child.kill()
    run.wait()
    assert not left


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_mistakes_are_refused_before_any_work(corpus, tmp_path):
    for options in {"workers": 0}, {"shard_size": 0}, {"workers": 1, "scheduler": "unused"}:
        with pytest.raises(InputError, match=next(iter(options))):
            mine(corpus, tmp_path / "chains", **options)
    with pytest.raises(InputError, match="holds part of the corpus"):
        mine(corpus, tmp_path)
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="only once"):
        mine(tmp_path / "pipe", tmp_path / "chains")
    for content, message in (b"\n \n", "no text"), (b"a\0b", "not text"), (b"caf\xe9", "UTF-8"):
        corpus.write_bytes(content)
        with pytest.raises(InputError, match=message):
            mine(corpus, tmp_path / "chains")
    assert not (tmp_path / "chains").exists()


def test_long_lines_are_reported_and_long_documents_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "LONGEST_LINE", 10)
    monkeypatch.setattr(shards, "LONGEST_DOCUMENT", 15)
    path = tmp_path / "corpus.txt"
    path.write_bytes(b"\xef\xbb\xbf" + b"x" * 35 + b"\r\n0123456789\r\nabcdefg\r\nend\r\n \r\nnext")
    found = [(t.place.split()[-1], t.text, bool(t.fault)) for t in shards.read_texts([path], None)]
    assert found == [
        ("1", "", True),
        ("2", "0123456789\nabcdefg", False),
        ("4", "end", False),
        ("6", "next", False),
    ]


def test_the_command_mines_with_the_built_in_resolver(cli, english, tmp_path):
    (tmp_path / "a.txt").write_text("Mary sang.\nShe left.\n\nShe slept.\n")
    result = cli("coref", "mine", tmp_path / "a.txt", "-o", tmp_path / "out", "--workers", 1)
    assert result.stdout.split()[:2] == ["chains", "1"]
    assert list(read_chains(tmp_path / "out")) == [["Mary", "She"]]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two workers on loopback: its address, and the workers by process id."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"]
            local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen([*command, *local], cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        card = tmp_path / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", card)
        options = ["--scheduler-file", card, "--nthreads", "1", "--no-nanny"]
        workers = [start("worker", *options, "--local-directory", tmp_path) for _ in range(2)]
        wait_for(lambda: card.exists() and card.read_text().endswith("}"))
        yield json.loads(card.read_text())["address"], {worker.pid: worker for worker in workers}


def test_a_cluster_that_loses_a_worker_gives_the_local_chains(cluster, corpus, tmp_path):
    address, workers = cluster
    stalled = tmp_path / "stalled"

    def stall_once(text):
        if "Name6 " in text and not stalled.exists():
            stalled.write_text(str(os.getpid()))
            time.sleep(120)

    options = {"resolver": capitals(stall_once), "shard_size": 40}
    with ThreadPoolExecutor(1) as background:
        run = background.submit(mine, corpus, tmp_path / "remote", scheduler=address, **options)
        workers[int(wait_for(lambda: stalled.exists() and stalled.read_text()))].kill()
        assert run.result(timeout=100).chains == 12
    mine(corpus, tmp_path / "local", workers=1, **options)
    assert contents(tmp_path / "remote") == contents(tmp_path / "local")
