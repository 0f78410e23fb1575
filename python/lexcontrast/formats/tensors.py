"""The safetensors container: a length, a JSON header, then the arrays' bytes end to end.

The library's own writer leaves a full-size draft after a kill and misreads strided arrays, and its
reader copies each array out of a map. Model files and checkpoints are too large for either.
"""

import io
import json
import math
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, is_compressed, read_bytes, write_bytes
from lexcontrast.weights import row_blocks

Arrays = dict[str, NDArray[Any]]

_LENGTH_BYTES = 8
HEAD_BYTES = _LENGTH_BYTES + 1
_MAX_HEADER_BYTES = 100_000_000  # safetensors' own limit
_CACHE_LINE = 64
_BYTES_PER_BLOCK = 1 << 22
_TYPE_NAMES = {
    np.dtype(code): name
    for name, code in {
        "BOOL": "?",
        **{f"U{8 * size}": f"<u{size}" for size in (1, 2, 4, 8)},
        **{f"I{8 * size}": f"<i{size}" for size in (1, 2, 4, 8)},
        **{f"F{8 * size}": f"<f{size}" for size in (2, 4, 8)},
    }.items()
}
_TYPES = {name: dtype.str for dtype, name in _TYPE_NAMES.items()}
# NumPy would also take Python objects, and a small language of record types.
_PLAIN_DTYPE = re.compile(r"[<|][biufcmMSUV]\d+(\[\w+\])?")


def is_safetensors(head: bytes) -> bool:
    """Whether a file that starts with `head` has a length, then a JSON object."""
    length = int.from_bytes(head[:_LENGTH_BYTES], "little")
    return length <= _MAX_HEADER_BYTES and head[_LENGTH_BYTES:].startswith(b"{")


def stored_type(array: NDArray[Any]) -> np.dtype[Any]:
    return array.dtype.newbyteorder("<")


def plain_type(code: str) -> np.dtype[Any]:
    if not _PLAIN_DTYPE.fullmatch(code):
        raise ValueError(f"an array has the unknown type {code!r:.20}")
    return np.dtype(code)


def write_tensors(path: StrPath, arrays: Mapping[str, NDArray[Any]], notes: dict[str, str]) -> None:
    """Write `arrays` and their metadata atomically. No array is copied whole, even if strided.

    An array of a type that safetensors lacks is stored as bytes along one more axis.
    """
    # The widest types go first, which leaves every array aligned.
    names = sorted(arrays, key=lambda name: (-arrays[name].dtype.alignment, name))
    entries: dict[str, object] = {"__metadata__": dict(sorted(notes.items()))}
    end = 0
    for name in names:
        array = arrays[name]
        known = _TYPE_NAMES.get(stored_type(array))
        shape = array.shape if known else (*array.shape, array.itemsize)
        start, end = end, end + array.nbytes
        entries[name] = {"dtype": known or "U8", "shape": shape, "data_offsets": [start, end]}
    header = json.dumps(entries, separators=(",", ":")).encode()
    header += b" " * (-(_LENGTH_BYTES + len(header)) % _CACHE_LINE)

    with write_bytes(path) as stream:
        stream.write(len(header).to_bytes(_LENGTH_BYTES, "little") + header)
        for array in (np.atleast_1d(arrays[name]) for name in names):
            for rows in _blocks(array):
                block = np.ascontiguousarray(array[rows], stored_type(array))
                stream.write(block.reshape(-1).view(np.uint8).data)


def _blocks(array: NDArray[Any]) -> list[slice]:
    return row_blocks(len(array), array[:1].nbytes, _BYTES_PER_BLOCK) if array.nbytes else []


@contextmanager
def open_tensors(path: StrPath) -> Iterator[TensorFile]:
    """Open a file for the block, inside which any failure to make sense of it names the file."""
    with ExitStack() as stack:
        file: io.BufferedIOBase
        if is_compressed(path):
            file = stack.enter_context(tempfile.TemporaryFile())
            with read_bytes(path) as stream:
                shutil.copyfileobj(stream, file)
            file.seek(0)
        else:
            file = stack.enter_context(Path(path).open("rb"))
        with naming_damage(path):
            yield TensorFile(file)


class TensorFile:
    """The arrays of an open file. What it gives outlives it."""

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._file = file
        head = file.read(HEAD_BYTES)
        if not is_safetensors(head):
            raise ValueError("it does not start as a safetensors file does")
        self._data_start = _LENGTH_BYTES + int.from_bytes(head[:_LENGTH_BYTES], "little")
        self._entries = orjson.loads(b"{" + file.read(max(self._data_start - len(head), 0)))
        self.notes: dict[str, str] = self._entries.pop("__metadata__", None) or {}
        self.names: list[str] = list(self._entries)
        self._map: NDArray[np.uint8] | None = None
        end = max((entry["data_offsets"][1] for entry in self._entries.values()), default=0)
        if self._data_start + end != os.fstat(file.fileno()).st_size:
            raise ValueError(f"it should have {self._data_start + end:,} bytes")

    def read(self, name: str, dtype: str | None = None, rows: int | None = None) -> NDArray[Any]:
        """An array, or its first `rows`, in memory of its own."""
        start, shape, kind = self._place(name, dtype, rows)
        array = np.empty(shape, kind)
        self._file.seek(start)
        if self._file.readinto(array.reshape(-1).view(np.uint8).data) != array.nbytes:
            raise EOFError("it shrank while it was read")
        return array

    def map(self, name: str, dtype: str | None = None, rows: int | None = None) -> NDArray[Any]:
        """The same, read-only and still on disk."""
        start, shape, kind = self._place(name, dtype, rows)
        if self._map is None:
            self._map = np.asarray(np.memmap(self._file, np.uint8, "r"))
        return np.ndarray(shape, kind, self._map, start)

    def _place(
        self, name: str, code: str | None, rows: int | None
    ) -> tuple[int, tuple[int, ...], np.dtype[Any]]:
        entry = self._entries[name]
        dtype = plain_type(code or _TYPES[entry["dtype"]])
        shape = entry["shape"] if dtype in _TYPE_NAMES else entry["shape"][:-1]
        start, end = entry["data_offsets"]
        if min([start, *shape]) < 0 or end - start != math.prod(shape) * dtype.itemsize:
            raise ValueError(f"the array {name!r} does not match its description")
        if rows is not None:
            shape = [min(rows, shape[0]), *shape[1:]]
        return self._data_start + start, tuple(shape), dtype


@contextmanager
def naming_damage(path: object) -> Iterator[None]:
    """Turn a failure to make sense of a file's contents into an error that names the file."""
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
        EOFError,
    ) as error:
        raise InputError(f"{path} is damaged or cut short ({error}). Copy it again.") from error
