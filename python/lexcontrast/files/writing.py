"""Writes that are all or nothing."""

import glob
import io
import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from lexcontrast.errors import InputError
from lexcontrast.files import compression
from lexcontrast.files.reading import StrPath, is_compressed

_OPEN_FILES = Path("/proc/self/fd")


def is_same_file(path: StrPath, other: StrPath) -> bool:
    """Whether two names lead to one file, through any kind of link or difference of case."""
    try:
        return Path(path).samefile(other)
    except OSError:
        return Path(path).resolve() == Path(other).resolve()


def check_writable(path: StrPath, inputs: Iterable[StrPath | None] = ()) -> None:
    """Refuse, before a long job, an output that cannot be written or that is among its `inputs`."""
    target = Path(path).resolve()
    if any(is_same_file(target, given) for given in filter(None, inputs)):
        raise InputError(f"{path} is also an input, and would be lost. Write to another file.")
    if target.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")
    if not target.parent.is_dir():
        raise InputError(f"The folder {target.parent} does not exist. Create it first.")
    if not os.access(target.parent, os.W_OK):
        raise InputError(f"The folder {target.parent} is read-only. Choose another.")


@contextmanager
def write_bytes(path: StrPath, *, compress: bool = True) -> Iterator[IO[bytes]]:
    """Write a file atomically. Unless `compress` is off, its extension may have it compressed."""
    with _replacing(path) as file:
        if not (compress and is_compressed(path)):
            yield file
            return
        with compression.compressing(file, Path(path).suffix.lower()) as stream:
            yield stream


@contextmanager
def write_text(path: StrPath) -> Iterator[IO[str]]:
    """Write UTF-8 text atomically, with line ends as given."""
    with write_bytes(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8", newline="")
        yield text
        text.detach()


@contextmanager
def _replacing(path: StrPath) -> Iterator[IO[bytes]]:
    """Yield a draft, which takes the place of `path` if the block succeeds.

    On Linux the draft has no name until it is whole, so that a kill leaves nothing. Elsewhere it
    is a hidden file, and the next write to `path` removes one that a kill has left.
    """
    check_writable(path)
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is not a regular file. Give the name of a file to write.")
    prefix = f".{target.name[:50]}."
    _remove_abandoned_drafts(target.parent, prefix)
    draft = target.with_name(f"{prefix}{os.getpid()}-{secrets.token_hex(4)}.tmp")
    nameless = _open_nameless(target.parent)
    try:
        with nameless or draft.open("xb") as file:
            if target.exists():
                mode = stat.S_IMODE(target.stat().st_mode)
                (_OPEN_FILES / str(file.fileno()) if nameless else draft).chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                # Only with a folder's descriptor does Python follow the link. It goes unused.
                os.link(_OPEN_FILES / str(file.fileno()), draft, src_dir_fd=file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> IO[bytes] | None:
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        # Network file systems refuse.
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _remove_abandoned_drafts(folder: Path, prefix: str) -> None:
    for draft in folder.glob(f"{glob.escape(prefix)}*-{'[0-9a-f]' * 8}.tmp"):
        import psutil

        writer = draft.name.removeprefix(prefix).partition("-")[0]
        if writer.isdecimal() and not psutil.pid_exists(int(writer)):
            with suppress(OSError):
                draft.unlink()
