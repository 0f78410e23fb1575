import csv
import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pooch
import pytest

from lexcontrast import InputError
from lexcontrast.evaluation import standard_sets
from lexcontrast.files import downloads

CONTENT = b"hot cold 1\n"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file behind the only known source, `set/pairs.txt`, on a loopback server."""
    file = tmp_path / "served" / "pairs.txt"
    file.parent.mkdir()
    file.write_bytes(CONTENT)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=file.parent))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    url = f"http://127.0.0.1:{server.server_port}/pairs.txt"
    source = downloads.Source(url, hashlib.sha256(CONTENT).hexdigest())
    monkeypatch.setattr(downloads, "sources", lambda: {"set/pairs.txt": source})
    monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("LEXCONTRAST_DATA")
    yield file
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once(served, tmp_path):
    path = downloads.data_file("set/pairs.txt")
    served.unlink()
    assert downloads.data_file("set/pairs.txt") == path == tmp_path / "cache/set/pairs.txt"
    assert path.read_bytes() == CONTENT


def test_a_damaged_copy_in_the_cache_is_replaced(served):
    downloads.data_file("set/pairs.txt").write_bytes(b"hot")
    assert downloads.data_file("set/pairs.txt").read_bytes() == CONTENT


@pytest.mark.parametrize("cause", ["SHA-256", "HTTPError"])
def test_a_failed_download_keeps_nothing_and_says_what_to_put_where(served, tmp_path, cause):
    served.write_bytes(b"other") if cause == "SHA-256" else served.unlink()
    with pytest.raises(InputError, match=cause) as caught:
        downloads.data_file("set/pairs.txt")
    assert f"/pairs.txt as {tmp_path / 'cache/set/pairs.txt'}" in str(caught.value)
    assert list((tmp_path / "cache/set").iterdir()) == []


def test_a_named_folder_is_checked_and_never_filled(served, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXCONTRAST_DATA", str(tmp_path))
    with pytest.raises(InputError, match=r"pairs\.txt is missing\. Save http"):
        downloads.data_file("set/pairs.txt")
    path = tmp_path / "set/pairs.txt"
    path.parent.mkdir()
    path.write_bytes(b"other")
    with pytest.raises(InputError, match="SHA-256 differs"):
        downloads.data_file("set/pairs.txt")
    path.write_bytes(CONTENT)
    assert downloads.data_file("set/pairs.txt") == path


def test_sources_match_the_reference_manifest(public_data):
    manifest = {
        row["path"]: (row["url"], row["sha256"])
        for name in ("manifest.tsv", "omw/manifest.tsv")
        for row in csv.DictReader((public_data / name).read_text().splitlines(), delimiter="\t")
    }
    ours = {path: source for path, source in downloads.sources().items() if "bless/" not in path}
    assert ours == {path: manifest[path] for path in ours}
    assert downloads.data_file("lexicon-ono/antonym.txt").is_file()


def test_the_sets_have_their_published_sizes(public_data):
    rated = standard_sets.men("test") | standard_sets.simlex("test")
    rated |= standard_sets.simverb("test") | standard_sets.wordsim("test")
    assert [len(pairs) for pairs in rated.values()] == [3000, 1000, 999, 111, 666, 222, 3000, 353]
    labels = [pair.is_antonym for pair in standard_sets.lenci_benotto("test")]
    assert (labels.count(True), labels.count(False)) == (501, 516)
    assert ("unstressed", "stressed", True) in standard_sets.antsynnet("test", "adjective")
    assert [len(question.choices) for question in standard_sets.gre("test")] == [5] * 790
    assert [len(kind) for kind in standard_sets.analogies().values()] == [8869, 10675]


@pytest.mark.parametrize(
    "read",
    [
        lambda split: [pair[:2] for pair in standard_sets.antsynnet(split, "adjective")],
        lambda split: [pair[:2] for pair in standard_sets.antsynnet(split, "verb")],
        lambda split: [(q.target, q.answer) for q in standard_sets.gre(split)],
    ],
)
def test_development_sets_hold_no_test_pair_in_either_order(public_data, read):
    dev, test = ({frozenset(pair) for pair in read(split)} for split in ("dev", "test"))
    assert len(dev) > 100
    assert not dev & test
