"""Writes that are all or nothing."""

import io
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexcontrast.errors import InputError
from lexcontrast.files import compression
from lexcontrast.files.reading import StrPath, is_compressed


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
