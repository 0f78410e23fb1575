"""Opening users' files, with errors that name the file and its fault."""

import codecs
import io
import lzma
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexcontrast.errors import InputError
from lexcontrast.files import compression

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
def read_text(
    path: StrPath, encoding: str | None = None, errors: str = "strict"
) -> Iterator[IO[str]]:
    """Open a local file as text: UTF-8 unless told, with every kind of line end read as `\\n`."""
    with read_bytes(path) as stream, naming_read_faults(path, encoding):
        yield decode(stream, encoding, errors)


def decode(stream: IO[bytes], encoding: str | None, errors: str = "strict") -> IO[str]:
    """A text view of `stream` that drops a UTF-8 byte-order mark."""
    name = codec_name(encoding)
    return io.TextIOWrapper(stream, "utf-8-sig" if name == "utf-8" else name, errors)


def codec_name(encoding: str | None) -> str:
    """Python's name for a text encoding, which is UTF-8 if none is given."""
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise InputError(f"encoding={encoding!r} is not a text encoding.") from error
    return codecs.lookup(encoding or "utf-8").name
