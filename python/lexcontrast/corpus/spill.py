"""Arrays parked on disk, in files that have no name and so vanish however the process ends."""

import errno
import mmap
import tempfile
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath


class SpillFile:
    def __init__(self, folder: StrPath | None) -> None:
        self._folder = folder or tempfile.gettempdir()
        try:
            self._file = tempfile.TemporaryFile(dir=self._folder, buffering=0)  # noqa: SIM115
        except OSError as error:
            raise InputError(
                f"Temporary files cannot be made in {self._folder} ({error.strerror}). "
                "Set temp_dir (--temp-dir) to a folder that can be written."
            ) from error
        self._lock = threading.Lock()
        self._size = 0
        self._mapping: mmap.mmap | None = None

    def append(self, array: NDArray[Any]) -> Spilled:
        with self._lock:
            spilled = Spilled(self, self._size, len(array), array.dtype)
            self._file.seek(self._size)
            unwritten = array.view(np.uint8).data
            try:
                while unwritten:
                    unwritten = unwritten[self._file.write(unwritten) :]
            except OSError as error:
                if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                    raise
                raise InputError(
                    f"The disk of {self._folder} is full. The corpus's ids need about 8 bytes a "
                    "token there: free some space, or set temp_dir (--temp-dir) to another disk."
                ) from error
            self._size += array.nbytes
        return spilled

    def read_into(self, offset: int, array: NDArray[Any]) -> None:
        with self._lock:
            self._file.seek(offset)
            unread = array.view(np.uint8).data
            while unread and (count := self._file.readinto(unread)):
                unread = unread[count:]

    def map_ids(self) -> NDArray[np.uint32]:
        """The whole file as an array. Call `release_pages` now and then while walking it."""
        self._mapping = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        return np.frombuffer(self._mapping, np.uint32)

    def release_pages(self) -> None:
        """Hand mapped pages back to the system's cache, so that they do not count as ours."""
        if self._mapping is not None and hasattr(mmap, "MADV_DONTNEED"):
            self._mapping.madvise(mmap.MADV_DONTNEED)

    def close(self) -> None:
        # The mapping goes with the last array that views it.
        self._mapping = None
        self._file.close()


class Spilled(NamedTuple):
    file: SpillFile
    offset: int
    size: int
    dtype: np.dtype[Any]

    def read(self, start: int = 0, stop: int | None = None) -> NDArray[Any]:
        array = np.empty((self.size if stop is None else stop) - start, self.dtype)
        self.file.read_into(self.offset + start * self.dtype.itemsize, array)
        return array
