"""Compressed streams, by the extension that names each format."""

import bz2
import gzip
import io
import lzma
import os
from collections.abc import Callable
from importlib.util import find_spec
from typing import IO, Any, cast

SUFFIXES = (".gz", ".bz2", ".xz")
# The gzip command's own level. Python's default, 9, takes far longer and saves almost nothing.
_GZIP_LEVEL = 6
_READ_BYTES = 1 << 16
# A bzip2 stream ends with these 48 bits, a checksum of 32, and up to 7 that fill the last byte.
_BZIP2_END = 0x177245385090
_BZIP2_END_BYTES = 11


def decompressing(file: IO[bytes], suffix: str, threads: int) -> IO[bytes]:
    """A stream that is cut short or damaged raises. Only bzip2 can use several threads."""
    if suffix == ".gz":
        if isinstance(file, io.BufferedReader) and not file.peek(1):
            raise EOFError("it is empty")
        return cast(IO[bytes], gzip.open(file, "rb"))
    if suffix == ".bz2" and find_spec("indexed_bzip2") and _is_whole_bzip2_file(file):
        return io.BufferedReader(_FastBzip2Reader(file, threads))
    decompressor = bz2.BZ2Decompressor if suffix == ".bz2" else lzma.LZMADecompressor
    return io.BufferedReader(_JoinedStreams(file, decompressor), _READ_BYTES)


def compressing(file: IO[bytes], suffix: str) -> IO[bytes]:
    if suffix == ".gz":
        # With no name or time in the header, equal contents give equal files.
        return cast(IO[bytes], gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0))
    return bz2.BZ2File(file, "wb") if suffix == ".bz2" else lzma.open(file, "wb")


class _JoinedStreams(io.RawIOBase):
    """Streams laid end to end. `bz2.open` and `lzma.open` stop in silence at a damaged one."""

    def __init__(
        self, file: IO[bytes], new_decompressor: Callable[[], Any], begun: bytes = b""
    ) -> None:
        """`begun` is taken to come before the file's own bytes."""
        self._file, self._new_decompressor = file, new_decompressor
        self._decompressor = new_decompressor()
        self._decompressor.decompress(begun)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = b""
        while not data:
            packed = b""
            if self._decompressor.eof:
                # Zeros may pad a stream.
                packed = self._decompressor.unused_data.lstrip(b"\0")
                while not packed:
                    if not (packed := self._file.read(_READ_BYTES)):
                        return 0
                    packed = packed.lstrip(b"\0")
                self._decompressor = self._new_decompressor()
            elif self._decompressor.needs_input and not (packed := self._file.read(_READ_BYTES)):
                raise EOFError("it ends in the middle of a stream")
            data = self._decompressor.decompress(packed, len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _is_whole_bzip2_file(file: IO[bytes]) -> bool:
    """Whether indexed_bzip2 may have it, which needs a file on disk and overlooks some cuts."""
    if not isinstance(getattr(file, "raw", None), io.FileIO) or not file.seekable():
        return False
    file.seek(max(file.seek(0, os.SEEK_END) - _BZIP2_END_BYTES, 0))
    tail = int.from_bytes(file.read())
    file.seek(0)
    return any((tail >> 32 + filler) % 2**48 == _BZIP2_END for filler in range(8))


class _FastBzip2Reader(io.RawIOBase):
    """indexed_bzip2, which is many times as fast as Python's bz2, with the latter's errors."""

    def __init__(self, file: IO[bytes], threads: int) -> None:
        import indexed_bzip2

        # Given the descriptor, its threads never call back into Python.
        os.lseek(file.fileno(), 0, os.SEEK_SET)
        self._decoder = indexed_bzip2.open(file.fileno(), parallelization=threads)
        self._file = file
        self._rest: _JoinedStreams | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._rest is None:
            try:
                if count := self._decoder.readinto(buffer):
                    return count
                end = max(self._decoder.block_offsets()) // 8
            except (RuntimeError, ValueError) as error:
                raise OSError(f"{error!s:.60}") from error
            # It stops at anything between two streams, so what it left is read with more care.
            file = io.FileIO(self._file.fileno(), closefd=False)
            file.seek(end)
            self._rest = _JoinedStreams(file, bz2.BZ2Decompressor, begun=bz2.compress(b""))
        return self._rest.readinto(buffer)

    def close(self) -> None:
        self._decoder.close()
        super().close()
