"""Compressed streams, by the extension that names each format."""

import gzip
import io
import lzma
from bz2 import BZ2File
from typing import IO, Any, cast

import indexed_bzip2

SUFFIXES = (".gz", ".bz2", ".xz")
# The gzip command's own level. Python's default, 9, takes far longer and saves almost nothing.
_GZIP_LEVEL = 6


def decompressing(file: IO[bytes], suffix: str, threads: int) -> IO[bytes]:
    """Only bzip2 can use several threads."""
    if suffix == ".bz2":
        return io.BufferedReader(_Bzip2Reader(file, threads))
    return cast(IO[bytes], (gzip.open if suffix == ".gz" else lzma.open)(file, "rb"))


def compressing(file: IO[bytes], suffix: str) -> IO[bytes]:
    if suffix == ".gz":
        # With no name or time in the header, equal contents give equal files.
        return cast(IO[bytes], gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0))
    return BZ2File(file, "wb") if suffix == ".bz2" else lzma.open(file, "wb")


class _Bzip2Reader(io.RawIOBase):
    """indexed_bzip2, which is several times as fast as Python's bz2, with the latter's errors."""

    def __init__(self, file: IO[bytes], threads: int) -> None:
        # Given the descriptor, its threads never call back into Python.
        self._decoder = indexed_bzip2.open(file.fileno(), parallelization=threads)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._decoder.readinto(buffer)
        except (RuntimeError, ValueError) as error:
            raise OSError(f"{error!s:.60}") from error

    def close(self) -> None:
        self._decoder.close()
        super().close()
