"""Where the public data files are: a folder that the user names, or a cache filled on first use."""

import hashlib
import io
import os
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from lexcontrast.errors import InputError
from lexcontrast.files.digests import file_digest
from lexcontrast.files.writing import write_bytes
from lexcontrast.progress import logger

FOLDER_VARIABLE = "LEXCONTRAST_DATA"
_TIMEOUT_SECONDS = 20


class Source(NamedTuple):
    url: str
    sha256: str


@cache
def sources() -> dict[str, Source]:
    """Every known file, by its path inside the data folder."""
    folders = tomllib.loads((files("lexcontrast.files") / "sources.toml").read_text("utf-8"))
    return {
        f"{folder}/{name}": Source(entry["address"] + name, sha256)
        for folder, entry in folders.items()
        for name, sha256 in entry["sha256"].items()
    }


def data_file(relative_path: str) -> Path:
    """The checked local copy of a data file, such as `simlex999/SimLex-999.txt`.

    If `LEXCONTRAST_DATA` names a folder, the file must be there, and nothing is downloaded.
    """
    if relative_path not in sources():
        raise InputError(f"{relative_path} is not one of the public data files.")
    source = sources()[relative_path]
    if folder := _users_folder():
        return _in_users_folder(folder / relative_path, source)
    return _in_cache(relative_path, source)


def data_files(relative_paths: Sequence[str]) -> dict[str, Path]:
    """Checked local copies of files of which any one would do.

    All are downloaded, but of a folder in `LEXCONTRAST_DATA` those that it holds are used.
    """
    if folder := _users_folder():
        relative_paths = [p for p in relative_paths if (folder / p).exists()] or relative_paths
    return {path: data_file(path) for path in relative_paths}


def cache_folder() -> Path:
    import pooch

    return Path(pooch.os_cache("lexcontrast"))


def _users_folder() -> Path | None:
    folder = os.environ.get(FOLDER_VARIABLE)
    return Path(folder).expanduser() if folder else None


def _is_intact(path: Path, source: Source) -> bool:
    return path.is_file() and file_digest(path) == source.sha256


def _in_users_folder(path: Path, source: Source) -> Path:
    if not _is_intact(path, source):
        fault = "is not the published file (its SHA-256 differs)" if path.exists() else "is missing"
        raise InputError(
            f"{path} {fault}. Save {source.url} there, "
            f"or unset {FOLDER_VARIABLE} to have it downloaded."
        )
    return path


def _in_cache(relative_path: str, source: Source) -> Path:
    import pooch

    path = cache_folder() / relative_path
    if _is_intact(path, source):
        return path
    logger.info("Downloading %s", source.url)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        arrived = io.BytesIO()
        pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)(source.url, arrived, None)
        if hashlib.sha256(arrived.getbuffer()).hexdigest() != source.sha256:
            raise InputError("what arrived has the wrong SHA-256")
        with write_bytes(path, compress=False) as file:
            file.write(arrived.getbuffer())
    except (OSError, InputError) as error:
        # A failed connection describes itself in several lines of nested exceptions.
        cause = type(error).__name__ if hasattr(error, "request") else error
        raise InputError(
            f"Could not download {relative_path} ({cause}). Save {source.url} as {path}, "
            f"or set {FOLDER_VARIABLE} to a folder that holds {relative_path}."
        ) from error
    return path
