"""Our model file: safetensors, with everything that is not an array as JSON metadata."""

import json
import math
import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
import orjson
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, atomic_path, is_compressed, read_bytes, write_bytes
from lexcontrast.formats.checks import check_finite

FORMAT_VERSION = 1

Arrays = dict[str, NDArray[Any]]

# One key holds all the metadata, because safetensors writes several in random order.
_METADATA_KEY = "lexcontrast"
_LENGTH_BYTES = 8
_MAX_HEADER_BYTES = 100_000_000  # safetensors' own limit
# NumPy would also take Python objects, and a small language of record types.
_PLAIN_DTYPE = re.compile(r"[<|][biufcmMSUV]\d+(\[\w+\])?")


def is_model_file(head: bytes) -> bool:
    """Whether a file that starts with `head` is safetensors: a length, then a JSON object."""
    length = int.from_bytes(head[:_LENGTH_BYTES], "little")
    return length <= _MAX_HEADER_BYTES and head[_LENGTH_BYTES:].startswith(b"{")


def write_model_file(
    path: StrPath, words: list[str], arrays: Arrays, metadata: dict[str, Any]
) -> None:
    """Write `words`, `arrays` (with "vectors" among them) and `metadata`, atomically."""
    check_finite(f"Cannot save {path}", words, arrays["vectors"])
    try:
        arrays = arrays | {"words": np.frombuffer(orjson.dumps(words), np.uint8)}
    except TypeError as error:
        raise InputError(f"Cannot save {path}: every word must be text ({error}).") from error
    # safetensors silently writes the wrong numbers for a strided view.
    tensors = {
        name: np.asarray(array, array.dtype.newbyteorder("<"), order="C")
        for name, array in arrays.items()
    }
    dtypes = {name: tensor.dtype.str for name, tensor in tensors.items()}
    for name, tensor in tensors.items():
        if tensor.dtype.kind not in "biuf":
            tensors[name] = tensor[..., None].view(np.uint8)
    described = metadata | {"format_version": FORMAT_VERSION, "dtypes": dtypes}
    header = {_METADATA_KEY: json.dumps(described, sort_keys=True)}

    if is_compressed(path):
        with write_bytes(path) as stream:
            stream.write(safetensors.numpy.save(tensors, header))
        return
    with atomic_path(path) as draft:
        try:
            safetensors.numpy.save_file(tensors, draft, header)
        except safetensors.SafetensorError as error:
            raise OSError(f"Could not write {path}: {error}") from error


class ModelFile:
    """An open model file, from which arrays are read only when asked for.

    safetensors' own reader copies every array, so this one maps them from the header's offsets.
    Since the file stays open, it may be deleted or saved over in the meantime.
    """

    def __init__(self, path: StrPath, mmap: bool) -> None:
        self._path = path
        self._mmap = mmap
        self._file = _open_uncompressed(path)
        weakref.finalize(self, self._file.close)
        self._stamp = self._size_and_time()
        with self.naming_damage():
            length = int.from_bytes(self._file.read(_LENGTH_BYTES), "little")
            self._entries = orjson.loads(self._file.read(length))
            self._data_start = _LENGTH_BYTES + length
            self.metadata = self._read_metadata()
            end = max(entry["data_offsets"][1] for entry in self._entries.values())
            if self._data_start + end != self._stamp[0]:
                raise ValueError(f"it should have {self._data_start + end:,} bytes")

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def words_and_vectors(self) -> tuple[list[str], NDArray[np.float32]]:
        with self.naming_damage():
            words = orjson.loads(self.array("words").tobytes())
            vectors = self.array("vectors")
            if not isinstance(words, list) or set(map(type, words)) - {str}:
                raise ValueError("its words are not a list of strings")
            if vectors.dtype != np.float32 or vectors.ndim != 2 or len(vectors) != len(words):
                raise ValueError("its vectors do not match its words")
        if not self._mmap:
            check_finite(self._path, words, vectors)
        return words, vectors

    def array(self, name: str) -> NDArray[Any]:
        mapped = self._map(name)
        if self._mmap:
            return mapped
        # Reading, unlike copying from the map, keeps the file's pages out of this process.
        self._file.seek(self._data_start + self._entries[name]["data_offsets"][0])
        return np.fromfile(self._file, mapped.dtype, mapped.size).reshape(mapped.shape)

    def _map(self, name: str) -> NDArray[Any]:
        if self._size_and_time() != self._stamp:
            raise InputError(f"{self._path} was overwritten after it was loaded. Load it again.")
        with self.naming_damage():
            entry, code = self._entries[name], self.metadata["dtypes"][name]
            if not _PLAIN_DTYPE.fullmatch(code):
                raise ValueError(f"the array {name!r} has an unknown type")
            dtype = np.dtype(code)
            shape = tuple(entry["shape"] if dtype.kind in "biuf" else entry["shape"][:-1])
            start, end = entry["data_offsets"]
            if start < 0 or end - start != math.prod(shape) * dtype.itemsize:
                raise ValueError(f"the array {name!r} does not match its description")
            if start == end:
                return np.empty(shape, dtype)
            return np.asarray(np.memmap(self._file, dtype, "r", self._data_start + start, shape))

    def names(self, group: str) -> list[str]:
        """What follows the dot in the name of each array called `group.something`."""
        prefix = f"{group}."
        return [name.removeprefix(prefix) for name in self._entries if name.startswith(prefix)]

    def group(self, group: str) -> Arrays:
        # From the map: by now, threads and forked workers may share the file's position.
        maps = {name: self._map(f"{group}.{name}") for name in self.names(group)}
        return maps if self._mmap else {name: array.copy() for name, array in maps.items()}

    @contextmanager
    def naming_damage(self) -> Iterator[None]:
        """Turn a failure to make sense of the contents into an error that names the file."""
        try:
            yield
        except InputError:
            raise
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            OverflowError,
            RecursionError,
        ) as error:
            raise InputError(
                f"{self._path} is damaged or cut short ({error}). Copy it again."
            ) from error

    def _read_metadata(self) -> dict[str, Any]:
        text = (self._entries.pop("__metadata__", None) or {}).get(_METADATA_KEY)
        if text is None:
            raise InputError(
                f"{self._path} is a safetensors file, but not a lexcontrast model. "
                "Convert its vectors to word2vec format, or pass them to lexcontrast.Model."
            )
        metadata = json.loads(text)
        if metadata["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"{self._path} has format version {metadata['format_version']}, and this "
                f"lexcontrast reads up to version {FORMAT_VERSION}. Upgrade lexcontrast."
            )
        return metadata

    def _size_and_time(self) -> tuple[int, int]:
        status = os.fstat(self._file.fileno())
        return status.st_size, status.st_mtime_ns


def _open_uncompressed(path: StrPath) -> IO[bytes]:
    if not is_compressed(path):
        return Path(path).open("rb")
    plain = tempfile.TemporaryFile()  # noqa: SIM115 - ModelFile closes it
    with read_bytes(path) as stream:
        shutil.copyfileobj(stream, plain)
    plain.seek(0)
    return plain
