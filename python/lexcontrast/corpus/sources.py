"""Telling what kind of corpus the user gave, and opening each of its parts."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from lexcontrast.corpus import records
from lexcontrast.corpus.blocks import Block, sentence_blocks
from lexcontrast.corpus.contents import RECORD_SUFFIXES, SYSTEM_FILE, ContentReader
from lexcontrast.corpus.fields import TextField, fields_named
from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, content_suffix, read_bytes

Corpus = StrPath | Iterable[Any]

STANDARD_INPUT = "-"
_IN_MEMORY = "the corpus"
_ITEMS_TO_TELL_PATHS_FROM_TEXT = 100
_SUFFIXES = (".txt", ".text", ".md", ".xml", ".gz", ".bz2", ".xz", *RECORD_SUFFIXES)
_FILE_NAME = re.compile(
    rf"[^\n]*({'|'.join(map(re.escape, _SUFFIXES))})|\.{{0,2}}/\S+|\S+/", re.IGNORECASE
)
# Enough to keep ahead of the one thread that parses a dump's XML.
_DUMP_DECODING_THREADS = 2


class Sources(NamedTuple):
    parts: list[Iterator[Block]]
    are_files: bool
    """Files can be read on any thread. A user's iterator may be tied to the caller's."""
    files: Sequence[Path] = ()
    """All that will be read, and so must not be written."""


def corpus_files(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    """The files under `paths`: folders in sorted order, without their hidden files."""
    files = []
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if os.path.isdir(path):  # noqa: PTH112 (Path's raises on a name that is too long)
            entries = (entry for entry in path.iterdir() if not SYSTEM_FILE.fullmatch(entry.name))
            files += corpus_files(sorted(entries))
        elif _exists(path):
            files.append(path)
        else:
            raise FileNotFoundError(
                f"{str(path)!r:.200} does not exist. Give files, folders, or a list of texts."
            )
    return files


def open_sources(
    corpus: Corpus, *, encoding: str | None, text_field: TextField, workers: int
) -> Sources:
    """Missing files are refused at once; nothing is read until the parts are iterated."""
    fields = fields_named(text_field)
    if isinstance(corpus, str | os.PathLike):
        corpus = [Path(corpus)]
    if records.is_table(corpus):
        texts = records.frame_texts(corpus, fields, "The table")
        return Sources([sentence_blocks(texts, _IN_MEMORY)], are_files=False)
    if _is_stream(corpus):
        name = str(getattr(corpus, "name", _IN_MEMORY))
        blocks = ContentReader(encoding, fields, workers, not fields).blocks(corpus, name)
        return Sources([blocks], are_files=False, files=[Path(name)] if _exists(name) else [])
    try:
        items = iter(corpus)
    except TypeError as error:
        raise InputError(
            f"The corpus is {corpus!r:.60}. Give a path, a list of paths, or an iterable of "
            "strings or token lists."
        ) from error

    head = list(islice(items, 1))
    # Only strings are held back: a generator may fill one token list again and again.
    if head and isinstance(head[0], str):
        head += islice(items, _ITEMS_TO_TELL_PATHS_FROM_TEXT)
    items = chain(head, items)
    if not _are_paths(head):
        if head and records.is_table(head[0]) and not fields:
            items = records.frame_texts(head[0], fields, "The table")
        # A data frame's column is the field that it is named for.
        elif fields and fields != (getattr(corpus, "name", None),):
            items = records.record_texts(items, fields, _IN_MEMORY)
        return Sources([sentence_blocks(items, _IN_MEMORY)], are_files=False)

    # None is standard input.
    named = [[None] if str(path) == STANDARD_INPUT else corpus_files(path) for path in items]
    inputs: list[Path | None] = list(chain.from_iterable(named))
    files = [file for file in inputs if file]
    has_records = len(inputs) > 1 and any(content_suffix(f) in RECORD_SUFFIXES for f in files)
    reader = ContentReader(encoding, fields, workers, has_records or not fields)
    # A pipe can block, and only the calling thread hears Ctrl-C.
    are_files = all(file and file.is_file() for file in inputs)
    return Sources([_file_blocks(file, reader) for file in inputs], are_files, files)


def _is_stream(corpus: object) -> bool:
    # pandas reads a file in chunks through an iterable that has `read` too.
    is_iterable = isinstance(corpus, Iterable) and not hasattr(corpus, "readline")
    return callable(getattr(corpus, "read", None)) and not is_iterable


def _exists(path: StrPath) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (Path's raises on a name that is too long)


def _are_paths(items: list[Any]) -> bool:
    if any(isinstance(item, os.PathLike) for item in items):
        return True
    if not items or not all(isinstance(item, str) for item in items):
        return False
    signs = [(_exists(item), bool(_FILE_NAME.fullmatch(item[:4096]))) for item in items]
    # One sentence may happen to name a folder, or to end like a file's name, but hardly both.
    return all(map(any, signs)) or 2 * sum(map(all, signs)) >= len(signs)


def _file_blocks(path: Path | None, reader: ContentReader) -> Iterator[Block]:
    if path is None:
        yield from reader.blocks(sys.stdin.buffer, "Standard input")
        return
    is_dump = content_suffix(path).startswith(".xml")
    threads = min(reader.workers, _DUMP_DECODING_THREADS) if is_dump else 1
    with read_bytes(path, threads=threads) as stream:
        yield from reader.blocks(stream, str(path))
