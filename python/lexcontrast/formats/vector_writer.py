"""Writing vectors for other tools: word2vec text and binary, GloVe, and the projector's TSV."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, check_writable, write_bytes, write_text
from lexcontrast.formats.checks import check_finite
from lexcontrast.weights import row_blocks
from lexcontrast.words.tokenizer import PHRASE_JOINER

PROJECTOR_FILES = "projector_config.pbtxt", "metadata.tsv", "vectors.tsv"

_NUMBERS_PER_BLOCK = 2**15
_SEPARATOR = re.compile(r"\s", re.ASCII)


def write_word2vec(
    path: StrPath, words: list[str], vectors: NDArray[np.float32], binary: bool, header: bool
) -> None:
    """Write a word and its numbers on each line, after a line that gives the table's shape."""
    check_finite(f"Cannot write {path}", words, vectors)
    names = _without_spaces(words)
    with write_bytes(path) as stream:
        if header:
            stream.write(b"%d %d\n" % vectors.shape)
        for rows, block in _blocks(vectors):
            numbers = [row.data for row in block] if binary else _as_text(block, b" ")
            lines = zip(map(str.encode, names[rows]), numbers, strict=True)
            stream.write(b"".join([b"%b %b\n" % line for line in lines]))


def write_projector(folder: StrPath, words: list[str], vectors: NDArray[np.float32]) -> None:
    """Write vectors.tsv, metadata.tsv and the file that points TensorBoard to them."""
    check_finite(f"Cannot write {folder}", words, vectors)
    folder = Path(folder)
    if not folder.is_dir():
        check_writable(folder)
        folder.mkdir()
    config_path, labels_path, table_path = (folder / name for name in PROJECTOR_FILES)
    # Nested, so that a failure while writing leaves an earlier set of files in step.
    with (
        write_text(config_path) as config,
        write_text(labels_path) as labels,
        write_bytes(table_path) as table,
    ):
        config.write(
            'embeddings {\n  tensor_name: "words"\n  tensor_path: "vectors.tsv"\n'
            '  metadata_path: "metadata.tsv"\n}\n'
        )
        # The projector has no quoting, skips blank lines, and wants no header over one column.
        for word in words:
            label = _SEPARATOR.sub(" ", word)
            labels.write(f"{label if label.strip().strip(chr(0xFEFF)) else ascii(word)}\n")
        config.flush()
        labels.flush()
        for _, block in _blocks(vectors):
            table.write(b"\n".join(_as_text(block, b"\t")) + b"\n")


def _blocks(vectors: NDArray[np.float32]) -> Iterator[tuple[slice, NDArray[np.float32]]]:
    for rows in row_blocks(len(vectors), vectors.shape[1], _NUMBERS_PER_BLOCK):
        yield rows, np.ascontiguousarray(vectors[rows], "<f4")


def _as_text(block: NDArray[np.float32], separator: bytes) -> list[bytes]:
    """Each row in the fewest digits that read back as the same float32."""
    commas = bytes.maketrans(b",", separator)
    return [
        orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].translate(commas)
        for row in block
    ]


def _without_spaces(words: list[str]) -> list[str]:
    """A space ends a word in these formats, so `new york` is written as `new_york`."""
    if all(words) and not _SEPARATOR.search("".join(words)):
        return words
    originals: dict[str, str] = {}
    for word in words:
        name = _SEPARATOR.sub(PHRASE_JOINER, word) or PHRASE_JOINER
        if name in originals:
            raise InputError(
                f"{originals[name]!r} and {word!r} would both be written as {name!r}. "
                "Rename one, or use lexcontrast's own format, which keeps spaces."
            )
        originals[name] = word
    return list(originals)
