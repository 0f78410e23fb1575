"""Our model file: safetensors, with everything that is not an array as JSON metadata."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.formats.checks import check_finite
from lexcontrast.formats.tensors import Arrays as Arrays
from lexcontrast.formats.tensors import open_tensors, stored_type, write_tensors
from lexcontrast.norms import Floats
from lexcontrast.words.tokenizer import Tokenizer

FORMAT_VERSION = 2

_METADATA_KEY = "lexcontrast"


@dataclass
class ModelFile:
    """What a model file holds. Each of `parts` is stored as arrays called `part.name`."""

    words: list[str]
    vectors: Floats
    counts: NDArray[np.int64] | None
    parts: dict[str, Arrays]
    metadata: dict[str, Any]


def write_model_file(path: StrPath, model: ModelFile) -> None:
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
    write_tensors(path, arrays, {_METADATA_KEY: json.dumps(described, sort_keys=True)})


def read_model_file(path: StrPath, mmap: bool, limit: int | None) -> ModelFile:
    """With `limit`, the first so many words, and no training state unless that is all of them."""
    with open_tensors(path) as file:
        metadata = _current_metadata(path, file.notes)

        def array(name: str, rows: int | None = None) -> NDArray[Any]:
            return (file.map if mmap else file.read)(name, metadata["dtypes"][name], rows)

        words = orjson.loads(array("words").data)
        if not isinstance(words, list) or set(map(type, words)) - {str}:
            raise ValueError("its words are not a list of strings")
        is_whole = limit is None or limit >= len(words)
        words = words[:limit]
        vectors = array("vectors", limit)
        if vectors.dtype != np.float32 or vectors.ndim != 2 or len(vectors) != len(words):
            raise ValueError("its vectors do not match its words")
        parts: dict[str, Arrays] = {}
        for name in file.names:
            part, _, member = name.partition(".")
            if member and (is_whole or part != "state"):
                parts.setdefault(part, {})[member] = array(name)
        counts = array("counts", limit) if "counts" in file.names else None
    if not mmap:
        check_finite(path, words, vectors)
    return ModelFile(words, vectors, counts, parts, metadata)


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
