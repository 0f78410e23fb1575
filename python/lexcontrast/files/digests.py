"""Telling whether files have changed."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def joint_digest(paths: Iterable[Path]) -> str:
    """Of the contents of those that are files."""
    digests = (file_digest(path) for path in sorted(paths) if path.is_file())
    return hashlib.sha256("".join(digests).encode()).hexdigest()
