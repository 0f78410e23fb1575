"""Our model file: safetensors, with everything that is not an array as JSON metadata."""

import json
import math
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.formats import quantised
from lexcontrast.formats.checks import check_finite
from lexcontrast.formats.tensors import Arrays as Arrays
from lexcontrast.formats.tensors import (
    TensorFile,
    open_tensors,
    plain_type,
    stored_type,
    write_tensors,
)
from lexcontrast.norms import Floats
from lexcontrast.words.tokenizer import Tokenizer

FORMAT_VERSION = 2

_METADATA_KEY = "lexcontrast"
# A compact file quantises these tables, and deflates its other arrays. At 6 bits a word's vector
# would cost analogies 0.004. An n-gram's is only ever one of many in a mean.
_BITS = {"vectors": 7, "subwords.table": 4}


@dataclass
class ModelFile:
    """What a model file holds. Each of `parts` is stored as arrays called `part.name`."""

    words: list[str]
    vectors: Floats
    counts: NDArray[np.int64] | None
    parts: dict[str, Arrays]
    metadata: dict[str, Any]
    rows: dict[str, int] | None = None
    """Each word's row, if reading left time to index them."""


def write_model_file(path: StrPath, model: ModelFile, compact: bool) -> None:
    check_finite(f"Cannot save {path}", model.words, model.vectors)
    try:
        arrays: Arrays = {"words": np.frombuffer(orjson.dumps(model.words), np.uint8)}
    except TypeError as error:
        raise InputError(f"Cannot save {path}: every word must be text ({error}).") from error
    arrays["vectors"] = model.vectors
    if model.counts is not None:
        arrays["counts"] = model.counts
    for part, members in model.parts.items():
        arrays |= {f"{part}.{name}": np.asarray(array) for name, array in members.items()}
    dtypes = {name: stored_type(array).str for name, array in arrays.items()}
    described = model.metadata | {"format_version": FORMAT_VERSION, "dtypes": dtypes}
    if compact:
        described["compact_shapes"] = {name: array.shape for name, array in arrays.items()}
        arrays = _compacted(arrays)
    write_tensors(path, arrays, {_METADATA_KEY: json.dumps(described, sort_keys=True)})


def _compacted(arrays: Arrays) -> Arrays:
    compact: Arrays = {}
    for name, array in arrays.items():
        if name in _BITS:
            parts = quantised.quantise(array, _BITS[name])
            compact |= {f"{name}.{key}": part for key, part in parts.items()}
        else:
            plain = array.astype(stored_type(array)).tobytes()
            compact[name] = np.frombuffer(zlib.compress(plain), np.uint8)
    return compact


def read_model_file(path: StrPath, mmap: bool, limit: int | None) -> ModelFile:
    """With `limit`, the first so many words, and no training state unless that is all of them."""
    # The tables are read in a thread, which needs no interpreter, while the words are indexed.
    with open_tensors(path) as file, ThreadPoolExecutor(1) as reader:
        metadata = _current_metadata(path, file.notes)

        def array(name: str, rows: int | None = None) -> NDArray[Any]:
            if "compact_shapes" in metadata:
                return _restored(file, name, metadata, rows)
            return (file.map if mmap else file.read)(name, metadata["dtypes"][name], rows)

        names, spelled = metadata["dtypes"].keys(), array("words")
        counts = array("counts", limit) if "counts" in names else None
        table = reader.submit(array, "vectors", limit)
        words = orjson.loads(spelled.data)
        if not isinstance(words, list) or set(map(type, words)) - {str}:
            raise ValueError("its words are not a list of strings")
        is_whole = limit is None or limit >= len(words)
        members = {
            name: reader.submit(array, name)
            for name in names
            if "." in name and (is_whole or not name.startswith("state."))
        }
        words = words[:limit]
        rows = None if mmap else dict(zip(words, range(len(words)), strict=True))
        vectors = table.result()
        if vectors.dtype != np.float32 or vectors.ndim != 2 or len(vectors) != len(words):
            raise ValueError("its vectors do not match its words")
        if not mmap:
            check_finite(path, words, vectors)
        parts: dict[str, Arrays] = {}
        for name, member in members.items():
            part, _, key = name.partition(".")
            parts.setdefault(part, {})[key] = member.result()
    return ModelFile(words, vectors, counts, parts, metadata, rows)


def _restored(
    file: TensorFile, name: str, metadata: dict[str, Any], rows: int | None
) -> NDArray[Any]:
    if name in _BITS:
        parts = {key: file.read(f"{name}.{key}", rows=rows) for key in quantised.ROW_ARRAYS}
        return quantised.restore(parts | {"centre": file.read(f"{name}.centre")})
    dtype, shape = plain_type(metadata["dtypes"][name]), metadata["compact_shapes"][name]
    most = math.prod(shape) * dtype.itemsize + 1
    try:
        plain = zlib.decompressobj().decompress(file.read(name).data, most)
    except zlib.error as error:
        raise ValueError(error) from error
    array = np.frombuffer(plain, dtype).reshape(shape)
    return (array if rows is None else array[:rows]).copy()


def _current_metadata(path: StrPath, notes: dict[str, str]) -> dict[str, Any]:
    """The metadata, as this version would have written it."""
    if _METADATA_KEY not in notes:
        raise InputError(
            f"{path} is a safetensors file, but not a lexcontrast model. "
            "Convert its vectors to word2vec format, or pass them to lexcontrast.Model."
        )
    metadata = json.loads(notes[_METADATA_KEY])
    if metadata["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {metadata['format_version']}, and this "
            f"lexcontrast reads up to version {FORMAT_VERSION}. Upgrade lexcontrast."
        )
    if metadata["format_version"] == 1:
        name = metadata["tokenizer"]
        tokenizer = name and Tokenizer(name, revision=1).to_dict()
        metadata |= {"tokenizer": tokenizer, "language": None, "integer_keys": False}
    return metadata
