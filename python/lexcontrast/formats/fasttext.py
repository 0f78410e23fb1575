"""Reading fastText's .bin: settings, a dictionary, the input table, then the output table.

The input table has a row for each word, then one for each bucket of n-grams.
"""

import io
import struct
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, codec_name, is_compressed, read_bytes
from lexcontrast.formats.checks import check_finite, checked_shape
from lexcontrast.formats.growing_table import GrowingTable
from lexcontrast.formats.tensors import naming_damage
from lexcontrast.formats.vocabulary import decode_words, first_rows, warn_of_broken_words
from lexcontrast.limits import MAX_NGRAM, MAX_TOKEN_BYTES
from lexcontrast.norms import Floats
from lexcontrast.subwords import Subwords

_MAGIC = (793712314).to_bytes(4, "little")
_NEWEST_VERSION = 12
_SUPERVISED = 3
# It stands for the end of a line, and has no n-grams.
_END_OF_LINE = b"</s>"
_BLOCK_BYTES = 1 << 22

_HEADER = struct.Struct("<4xii24xiiii12xiii8xq")
_COUNT_AND_TYPE = struct.Struct("<qx")
_TABLE_HEADER = struct.Struct("<?qq")


class _Header(NamedTuple):
    version: int
    size: int
    task: int
    buckets: int
    min_n: int
    max_n: int
    entries: int
    words: int
    labels: int
    pruned_buckets: int


def is_fasttext(head: bytes) -> bool:
    return head.startswith(_MAGIC)


def read_fasttext(
    path: StrPath, encoding: str | None, limit: int | None
) -> tuple[list[str], Floats, NDArray[np.int64], Subwords | None]:
    """The words, the vectors that fastText gives them, their counts, and the n-grams."""
    with naming_damage(path), read_bytes(path) as stream:
        header = _read_header(path, stream)
        wanted = min(header.words, limit or header.words)
        spellings, counts = _read_dictionary(stream, header.entries, wanted)
        words, broken = decode_words(path, spellings, encoding)
        is_quantised, *shape = _TABLE_HEADER.unpack(_take(stream, _TABLE_HEADER.size))
        if is_quantised:
            raise _quantised(path)
        if shape != [header.words + header.buckets, header.size]:
            raise ValueError("its vectors do not match its words")
        _check_length(path, stream, shape[0] * header.size * 4)
        vectors = _read_rows(path, stream, wanted, header.size)
        subwords = None
        if header.buckets and header.min_n <= header.max_n:
            stream.seek((header.words - wanted) * header.size * 4, io.SEEK_CUR)
            table = _read_rows(path, stream, header.buckets, header.size)
            check_finite(path, None, table)
            subwords = Subwords(header.min_n, header.max_n, None, table)
            ends = [row for row, word in enumerate(spellings) if word == _END_OF_LINE]
            own_rows = vectors[ends]
            with np.errstate(over="ignore", invalid="ignore"):
                subwords.compose(spellings, vectors)
            vectors[ends] = own_rows
    check_finite(path, words, vectors)
    warn_of_broken_words(path, words, broken)
    if (kept := first_rows(path, words)) is not None:
        words, vectors, counts = [words[row] for row in kept], vectors[kept], counts[kept]
    # The n-grams are of the file's bytes, and those of a query are of UTF-8.
    return words, vectors, counts, subwords if codec_name(encoding) == "utf-8" else None


def _read_header(path: StrPath, stream: IO[bytes]) -> _Header:
    header = _Header(*_HEADER.unpack(_take(stream, _HEADER.size)))
    if header.version > _NEWEST_VERSION:
        raise InputError(
            f"{path} has version {header.version} of fastText's format, and lexcontrast reads up "
            f"to {_NEWEST_VERSION}. Give the .vec file beside it."
        )
    if header.pruned_buckets >= 0:
        raise _quantised(path)
    checked_shape(path, header.words, header.size)
    if min(header.labels, header.buckets) < 0 or header.entries != header.words + header.labels:
        raise ValueError("the sizes in its header do not add up")
    if header.max_n > MAX_NGRAM:
        raise InputError(
            f"{path} has n-grams of {header.max_n:,} characters, and the limit is "
            f"{MAX_NGRAM}. Give the .vec file beside it."
        )
    # Classifiers of version 11 name lengths of n-grams that they never used.
    has_ngrams = header.version > 11 or header.task != _SUPERVISED
    return header._replace(min_n=max(header.min_n, 1), max_n=header.max_n if has_ngrams else 0)


def _quantised(path: StrPath) -> InputError:
    return InputError(
        f"{path} is a quantised fastText model. Give the .bin or .vec that it was made from."
    )


def _read_dictionary(
    stream: IO[bytes], entries: int, wanted: int
) -> tuple[list[bytes], NDArray[np.int64]]:
    """Each entry is a word, a zero byte, its count and its type. Labels follow the words."""
    words: list[bytes] = []
    counts = []
    block, start = b"", 0
    for left in range(entries, 0, -1):
        while (end := block.find(b"\0", start, max(len(block) - _COUNT_AND_TYPE.size, 0))) < 0:
            held = len(block) - start
            if held > MAX_TOKEN_BYTES:
                raise ValueError(f"a word has over {MAX_TOKEN_BYTES:,} bytes")
            # No more than the remaining entries must take, so the stream stops at their end.
            surely_left = max(left * (1 + _COUNT_AND_TYPE.size) - held, 1)
            block, start = block[start:] + _take(stream, min(surely_left, _BLOCK_BYTES)), 0
        if len(words) < wanted:
            words.append(block[start:end])
            counts.append(_COUNT_AND_TYPE.unpack_from(block, end + 1)[0])
        start = end + 1 + _COUNT_AND_TYPE.size
    return words, np.array(counts, np.int64)


def _check_length(path: StrPath, stream: IO[bytes], input_bytes: int) -> None:
    """The output table is never read, so only the file's length shows whether it is there."""
    if is_compressed(path):
        return
    start, length = stream.tell(), Path(path).stat().st_size
    stream.seek(min(start + input_bytes, length))
    _, rows, size = _TABLE_HEADER.unpack(_take(stream, _TABLE_HEADER.size))
    if (expected := stream.tell() + rows * size * 4) != length:
        raise ValueError(f"it should have {expected:,} bytes")
    stream.seek(start)


def _read_rows(path: StrPath, stream: IO[bytes], rows: int, size: int) -> Floats:
    total = rows * size * 4
    table = GrowingTable(min(total, Path(path).stat().st_size))
    for start in range(0, total, _BLOCK_BYTES):
        table.append(_take(stream, min(_BLOCK_BYTES, total - start)))
    return table.finish((rows, size))


def _take(stream: IO[bytes], count: int) -> bytes:
    if len(taken := stream.read(count)) < count:
        raise EOFError("it ends too soon")
    return taken
