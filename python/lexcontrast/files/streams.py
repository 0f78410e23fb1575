"""Streams made fit for readers that must seek, or look ahead."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

_LOOK_AHEAD_BYTES = 1 << 16


@contextmanager
def on_disk(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """`stream` if it is an ordinary file, or else a nameless temporary copy of it."""
    if isinstance(getattr(stream, "raw", None), io.FileIO) and stream.seekable():
        yield stream
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def buffered(read: Callable[[int], bytes]) -> io.BufferedReader:
    """What `read` gives, as a stream with `peek`. Closing it leaves the source open."""
    return io.BufferedReader(_Reading(read), _LOOK_AHEAD_BYTES)


class _Reading(io.RawIOBase):
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        # Encoded text can be longer than was asked for.
        self._left = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._left or self._read(len(buffer))
        data, self._left = data[: len(buffer)], data[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)
