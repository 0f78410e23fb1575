"""Opening users' files: reads that name their faults, and writes that are all or nothing."""

import codecs
import io
import lzma
import os
import secrets
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexcontrast import compression
from lexcontrast.errors import InputError

StrPath = str | os.PathLike[str]


def content_suffix(path: StrPath) -> str:
    """The lower-cased extension under any compression: `.csv` for `terms.CSV.gz`."""
    name = Path(Path(path).name.lower())
    return (name.with_suffix("") if is_compressed(name) else name).suffix


def is_compressed(path: StrPath) -> bool:
    return Path(path).suffix.lower() in compression.SUFFIXES


@contextmanager
def naming_read_faults(name: object, encoding: str | None = None) -> Iterator[None]:
    """Turn decoding and decompression faults inside the block into errors that name the file."""
    try:
        yield
    except UnicodeError as error:
        raise InputError(
            f"{name} is not {encoding or 'UTF-8'} text. Save it as UTF-8, or name its encoding, "
            "such as encoding='latin-1' or 'utf-16' (--encoding)."
        ) from error
    except (EOFError, lzma.LZMAError, zlib.error, OSError) as error:
        # gzip and bz2 report bad data as an OSError with no number.
        if isinstance(error, OSError) and error.errno is not None:
            raise
        raise InputError(f"{name} is damaged or cut short ({error}). Copy it again.") from error


@contextmanager
def read_bytes(path: StrPath, *, threads: int = 1) -> Iterator[IO[bytes]]:
    """Open a local file, decompressing it if its extension says so."""
    with naming_read_faults(path), Path(path).open("rb") as file:
        if not is_compressed(path):
            yield file
            return
        with compression.decompressing(file, Path(path).suffix.lower(), threads) as stream:
            yield stream


@contextmanager
def read_text(path: StrPath, encoding: str | None = None) -> Iterator[IO[str]]:
    """Open a local file as text: UTF-8 unless told, with every kind of line end read as `\\n`."""
    with read_bytes(path) as stream, naming_read_faults(path, encoding):
        yield decode(stream, encoding)


def decode(stream: IO[bytes], encoding: str | None) -> IO[str]:
    """A text view of `stream` that drops a UTF-8 byte-order mark."""
    try:
        name = codecs.lookup(encoding or "utf-8").name
        return io.TextIOWrapper(stream, "utf-8-sig" if name == "utf-8" else name)
    except LookupError as error:
        raise InputError(f"encoding={encoding!r} is not a text encoding.") from error


def check_writable(path: StrPath, inputs: Iterable[StrPath | None] = ()) -> None:
    """Refuse, before a long job, an output that cannot be written or that is among its `inputs`."""
    target = Path(path).resolve()
    if target in (Path(given).resolve() for given in filter(None, inputs)):
        raise InputError(f"{path} is also an input, and would be lost. Write to another file.")
    if target.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")
    if not target.parent.is_dir():
        raise InputError(f"The folder {target.parent} does not exist. Create it first.")
    if not os.access(target.parent, os.W_OK):
        raise InputError(f"The folder {target.parent} is read-only. Choose another.")


@contextmanager
def atomic_path(path: StrPath) -> Iterator[Path]:
    """Yield a hidden file beside `path`, which replaces `path` if the block succeeds."""
    check_writable(path)
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is not a regular file. Give the name of a file to write.")
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        draft.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, draft)
        mode = draft.stat().st_mode
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        # Some writers replace the file with a private one.
        draft.chmod(mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def write_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """Write a file atomically, compressing it if its extension says so."""
    with atomic_path(path) as draft, draft.open("wb") as file:
        if not is_compressed(path):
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
