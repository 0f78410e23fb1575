"""Reading word2vec text and binary, GloVe and fastText .vec, told apart by their contents.

Memory follows the size of the file, so that a false header cannot cause a large allocation.
"""

import codecs
import math
import re
import struct
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import mode
from typing import IO

import numpy as np
import orjson
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, codec_name, read_bytes, read_text
from lexcontrast.formats.checks import check_finite, checked_shape
from lexcontrast.formats.growing_table import GrowingTable
from lexcontrast.formats.vocabulary import decode_words, first_rows, warn_of_broken_words
from lexcontrast.limits import MAX_TOKEN_BYTES, MAX_VECTOR_SIZE

_MAX_LINE = MAX_TOKEN_BYTES + 32 * MAX_VECTOR_SIZE
_BLOCK_BYTES = 2**18
_FLOAT = np.dtype("<f4")
_USUAL_MAGNITUDES = 1e-12, 1e12
_ROWS_SAMPLED = 100

_HEADER = re.compile(rb"\s*(\d{1,30})[ \t]+(\d{1,30})[ \t\r]*(?:\n|$)")
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")

# Turns a row's numbers into the inside of a JSON array, which orjson parses five times as fast as
# NumPy's text reader. Any other byte becomes one that JSON rejects.
_TO_JSON = bytes(
    byte if byte in b"0123456789+-.eE" else ord("," if byte in b" \t" else "x")
    for byte in range(256)
)

_OTHER_FORMATS = {
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "a pickle, which is never opened because it can run code. If you trust it, load it "
        "with gensim and pass the result to Model.from_gensim"
    ),
    (b"PK\x03\x04",): "a zip archive. Unpack it first",
    (b"\x1f\x8b",): "compressed with gzip. Add .gz to its name",
}


def read_vectors(
    path: StrPath, encoding: str | None, limit: int | None
) -> tuple[list[str], NDArray[np.float32]]:
    """The words of a vector file and their rows. Of a repeated word, the first row is kept."""
    with read_bytes(path) as stream:
        head = stream.read(_MAX_LINE)
    header = _HEADER.match(head)
    shape = checked_shape(path, int(header[1]), int(header[2])) if header else None
    is_binary = False
    if header and shape and (is_binary := _is_binary(head[header.end() :], shape[1])):
        with read_bytes(path) as stream:
            stream.read(header.end())
            spellings, numbers = _read_binary(path, stream, shape, limit)
    else:
        _refuse_other_formats(path, head, encoding)
        # Text in any other encoding is read strictly, and its words come out as UTF-8.
        errors = "surrogateescape" if codec_name(encoding) == "utf-8" else "strict"
        with read_text(path, encoding, errors) as text:
            spellings, numbers, shape = _read_text(path, text, limit)

    if len(spellings) != min(shape[0], limit or shape[0]):
        raise InputError(
            f"{path} has {len(spellings):,} rows, but its header says {shape[0]:,}. "
            "Copy it again or, if you changed its rows, correct the first line."
        )
    vectors = numbers.finish((len(spellings), shape[1]))
    words, broken = decode_words(path, spellings, encoding if is_binary else None)
    # A row that is read too early leaves bytes over, which break the next word.
    if is_binary and _are_out_of_step(vectors[[row - 1 for row in broken if row]]):
        raise _damaged_binary(path, shape)
    check_finite(path, words, vectors)
    warn_of_broken_words(path, words, broken)
    kept = first_rows(path, words)
    return (words, vectors) if kept is None else ([words[row] for row in kept], vectors[kept])


def _is_binary(body: bytes, size: int) -> bool:
    if _count_numbers(body.lstrip().partition(b"\n")[0].split()) >= size:
        return False
    # A faulty first row of text must get its own error, and not be taken for raw floats.
    try:
        codecs.getincrementaldecoder("utf-8")().decode(body)
    except UnicodeDecodeError:
        return True
    return _CONTROL_BYTE.search(body) is not None


def _refuse_other_formats(path: StrPath, head: bytes, encoding: str | None) -> None:
    for starts, description in _OTHER_FORMATS.items():
        if head.startswith(starts):
            raise InputError(f"{path} is {description}.")
    if encoding is None and b"\0" in head[:16]:
        raise InputError(
            f"{path} is not a lexcontrast model, nor a word2vec, GloVe or .vec file. For a "
            "fastText .bin from before May 2017, give its .vec; for UTF-16 text, give "
            "encoding='utf-16' (--encoding)."
        )


def _read_binary(
    path: StrPath, stream: IO[bytes], shape: tuple[int, int], limit: int | None
) -> tuple[list[bytes], GrowingTable]:
    row_bytes = shape[1] * _FLOAT.itemsize
    wanted = min(shape[0], limit or shape[0])
    words: list[bytes] = []
    numbers = GrowingTable(min(wanted * row_bytes, Path(path).stat().st_size))
    rest = b""
    while len(words) < wanted and len(rest) < _MAX_LINE and (more := stream.read(_BLOCK_BYTES)):
        block = rest + more
        view, start, last_space = memoryview(block), 0, max(0, len(block) - row_bytes)
        rows = []
        for _ in range(wanted - len(words)):
            if (space := block.find(b" ", start, last_space)) < 0:
                break
            # The original word2vec ends each row with a newline, and gensim does not.
            word = block[start:space].lstrip(b"\n")
            if not word and block[space + 1] == ord(" "):
                # The word is a space, or else it is empty and a number starts with that byte.
                if space + 1 == last_space:
                    break
                if not _are_out_of_step(np.frombuffer(block, _FLOAT, shape[1], space + 2)):
                    word, space = b" ", space + 1
            words.append(word)
            start = space + 1 + row_bytes
            rows.append(view[space + 1 : start])
        numbers.append(b"".join(rows))
        rest = block[start:]
    if len(words) != limit and (rest + stream.read(_BLOCK_BYTES)).strip():
        raise _damaged_binary(path, shape)
    return words, numbers


def _are_out_of_step(rows: NDArray[np.float32]) -> bool:
    """Whether these were read from the wrong byte on, as after a space inside a word."""
    magnitudes = np.abs(rows[rows != 0])
    return not np.all((_USUAL_MAGNITUDES[0] < magnitudes) & (magnitudes < _USUAL_MAGNITUDES[1]))


def _damaged_binary(path: StrPath, shape: tuple[int, int]) -> InputError:
    return InputError(
        f"{path} does not hold the {shape[0]:,} rows of {shape[1]:,} numbers that its header "
        "says. It is cut short or damaged, or has a space inside a word. Copy it again."
    )


def _read_text(
    path: StrPath, text: IO[str], limit: int | None
) -> tuple[list[bytes], GrowingTable, tuple[int, int]]:
    lines = _numbered_lines(path, text)
    number, first = next(lines, (0, b""))
    if header := _HEADER.fullmatch(first):
        rows, size = checked_shape(path, int(header[1]), int(header[2]))
    elif size := _count_numbers(first.split()):
        checked_shape(path, 1, size)
        sample = [(number, first), *islice(lines, _ROWS_SAMPLED)]
        _refuse_bare_numbers(path, [line for _, line in sample])
        # The first row alone would mislead if its word is a space, or ends in a number.
        size = mode([_count_numbers(line.split()) for _, line in sample]) or size
        lines = chain(sample, lines)
    else:
        fault = f", line {number}: expected a word and its numbers" if first else " is empty"
        raise InputError(
            f"{path}{fault}. Give a lexcontrast model, or a word2vec, GloVe or .vec file."
        )

    pack = struct.Struct(f"<{size}f").pack
    words: list[bytes] = []
    # A number takes at least twice as many bytes in text as in memory, as a rule.
    expected = Path(path).stat().st_size // 2
    numbers = GrowingTable(min(expected, limit * size * _FLOAT.itemsize) if limit else expected)
    for number, line in islice(lines, limit):
        word, _, values = line.partition(b" ")
        try:
            numbers.append(pack(*orjson.loads(b"[%b]" % values.translate(_TO_JSON))))
        except orjson.JSONDecodeError, struct.error, OverflowError:
            word, row = _parse_unusual_row(f"{path}, line {number}", line, size)
            numbers.append(pack(*row))
        words.append(word)
    return words, numbers, (rows, size) if header else checked_shape(path, len(words), size)


def _refuse_bare_numbers(path: StrPath, lines: list[bytes]) -> None:
    """Whole numbers may be the ids of items, but fractions are no words."""
    firsts = [line.split(maxsplit=1)[0] for line in lines]
    if all(map(_is_number, firsts)) and any(b"." in first for first in firsts):
        raise InputError(
            f"{path} holds numbers and no words, as the projector's vectors.tsv does. Pass the "
            "words and the numbers to lexcontrast.Model. If each row does start with its word, "
            "add a first line that gives the number of rows and the size of a vector."
        )


def _numbered_lines(path: StrPath, text: IO[str]) -> Iterator[tuple[int, bytes]]:
    """Lines as bytes, for which only ASCII is white space: a no-break space can be a word."""
    for number, line in enumerate(iter(lambda: text.readline(_MAX_LINE), ""), 1):
        if len(line) == _MAX_LINE:
            raise InputError(
                f"{path}, line {number}: over {_MAX_LINE:,} characters, which no row of vectors "
                "needs. Check that it is a vector file."
            )
        if content := line.encode(errors="surrogateescape").rstrip():
            yield number, content


def _parse_unusual_row(place: str, line: bytes, size: int) -> tuple[bytes, list[float]]:
    """A row with tabs, padding, numbers such as `.5`, or spaces in its word; or else its fault."""
    fields = line.split()
    if len(fields) == size and (indent := len(line) - len(line.lstrip())):
        # The word itself is white space.
        fields.insert(0, line[: indent - 1])
    found = _count_numbers(fields)
    # The 7 of `windows 7 0.1 0.2` belongs to the word.
    if found > size and fields[-size - 1].isdigit() and not fields[-size].isdigit():
        found = size
    if found != size:
        before = fields[-found - 1].decode(errors="replace")[:40]
        raise InputError(
            f"{place}: expected a word and {size} numbers, but found {found} after {before!r}. "
            "Mend or remove that row."
        )
    row = list(map(float, fields[-size:]))
    if not math.isfinite(sum(row)) or max(map(abs, row)) > float(np.finfo(_FLOAT).max):
        raise InputError(f"{place}: a number is NaN, infinite or too large. Remove that row.")
    return b" ".join(fields[:-size]), row


def _count_numbers(fields: list[bytes]) -> int:
    """How many fields at the end are numbers. The first is always the word."""
    return len(list(takewhile(_is_number, fields[:0:-1])))


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
