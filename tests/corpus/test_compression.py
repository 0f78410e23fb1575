import bz2
import gzip
import lzma
import sys

import pytest

from lexcontrast import InputError
from lexcontrast.files import read_bytes

TEXT = b"a quiet room\n" * 50
COMPRESSORS = {"a.gz": gzip.compress, "a.bz2": bz2.compress, "a.xz": lzma.compress}


@pytest.fixture(params=["with indexed_bzip2", "without"])
def unpacked(request, monkeypatch, tmp_path):
    if request.param == "without":
        monkeypatch.setitem(sys.modules, "indexed_bzip2", None)

    def read(name, content, threads=1):
        (tmp_path / name).write_bytes(content)
        with read_bytes(tmp_path / name, threads=threads) as stream:
            return stream.read()

    return read


@pytest.mark.parametrize("name", COMPRESSORS)
def test_joined_and_padded_streams_are_read_whole(unpacked, name):
    whole, empty = COMPRESSORS[name](TEXT), COMPRESSORS[name](b"")
    assert unpacked(name, whole + empty + whole) == TEXT * 2
    assert unpacked(name, whole + bytes(4) + whole + empty, threads=2) == TEXT * 2
    assert unpacked(name, whole + bytes(4) + whole + bytes(4)) == TEXT * 2


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", COMPRESSORS)
def test_a_cut_or_damaged_stream_is_refused(unpacked, name, threads):
    whole = COMPRESSORS[name](TEXT)
    cuts = [(whole * 2)[:end] for end in range(2 * len(whole)) if end != len(whole)]
    damaged = [whole + b"?" + whole[1:], whole + whole[:30] + whole, whole + b"more text"]
    for content in cuts + damaged:
        with pytest.raises(InputError, match="damaged or cut short"):
            unpacked(name, content, threads)
