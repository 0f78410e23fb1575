"""The text in one file, by the kind that its name gives it."""

import codecs
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import IO, Any

from lexcontrast.corpus import arrow, records, tables
from lexcontrast.corpus.blocks import Block, sentence_blocks, stream_blocks
from lexcontrast.corpus.fields import Fields, not_records
from lexcontrast.errors import InputError
from lexcontrast.files import (
    compression,
    content_suffix,
    decode,
    is_compressed,
    naming_read_faults,
    workbooks,
)
from lexcontrast.files.streams import buffered, on_disk

_DELIMITED = (".csv", ".tsv")
_JSON = (".jsonl", ".ndjson", ".json")
_COLUMNS = {".parquet": arrow.parquet_values} | dict.fromkeys(
    (".arrow", ".arrows", ".feather", ".ipc"), arrow.arrow_file_values
)
RECORD_SUFFIXES = (*_DELIMITED, *_JSON, *_COLUMNS, *workbooks.SUFFIXES, ".zip")

# Left in folders by Windows, macOS archives, open Office documents and Spark.
SYSTEM_FILE = re.compile(
    r"\..*|~\$.*|Thumbs\.db|desktop\.ini|__MACOSX|_SUCCESS|_(common_)?metadata", re.DOTALL
)


@dataclass(frozen=True)
class ContentReader:
    encoding: str | None
    fields: Fields
    workers: int
    allows_plain_text: bool
    """False if `fields` are given, and no other file of the corpus could have them."""

    def blocks(self, stream: Any, name: str) -> Iterator[Block]:
        """Of an open and decompressed file, which is left open."""
        suffix = content_suffix(name)
        with naming_read_faults(name, self.encoding):
            if suffix == ".zip":
                yield from self._archive_blocks(self._bytes(stream, name), name)
            elif suffix in _COLUMNS:
                values = _COLUMNS[suffix](self._bytes(stream, name), name, self.fields)
                yield from sentence_blocks(records.field_texts(values), name)
            elif suffix in workbooks.SUFFIXES:
                texts = tables.table_texts(self._bytes(stream, name), name, self.fields)
                yield from sentence_blocks(texts, name)
            elif suffix.startswith(".xml"):
                from lexcontrast.corpus.wikipedia import dump_texts

                self._check_plain_text(name)
                yield from sentence_blocks(dump_texts(stream, name, self.workers), name)
            else:
                yield from self._text_blocks(self._utf8(stream), name, suffix)

    def _text_blocks(self, stream: Any, name: str, suffix: str) -> Iterator[Block]:
        if self.fields or suffix in RECORD_SUFFIXES:
            stream = buffered(stream.read)
            if stream.peek().startswith(codecs.BOM_UTF8):
                stream.read(len(codecs.BOM_UTF8))
            # Standard input has no name to go by, and many tables are named .txt.
            head = "" if suffix in RECORD_SUFFIXES else stream.peek().decode(errors="replace")
            if suffix in _JSON or head.lstrip().startswith('{"'):
                yield from sentence_blocks(records.json_texts(stream, name, self.fields), name)
                return
            if suffix in _DELIMITED or tables.starts_with_header(head, self.fields):
                yield from sentence_blocks(tables.table_texts(stream, name, self.fields), name)
                return
            if "\0" not in head:
                self._check_plain_text(name)
        yield from stream_blocks(stream.read, name)

    def _check_plain_text(self, name: str) -> None:
        if not self.allows_plain_text:
            raise not_records(name, self.fields)

    def _utf8(self, stream: Any) -> Any:
        if not isinstance(stream.read(0), str):
            if not self.encoding:
                return stream
            stream = decode(buffered(stream.read), self.encoding)
        return buffered(lambda size: stream.read(size).encode())

    @staticmethod
    def _bytes(stream: Any, name: str) -> IO[bytes]:
        if isinstance(stream, io.TextIOBase):
            raise InputError(f"{name} is open as text. Give its path, or open it with 'rb'.")
        return stream

    def _archive_blocks(self, stream: IO[bytes], name: str) -> Iterator[Block]:
        try:
            with on_disk(stream) as file, zipfile.ZipFile(file) as archive:
                members = _members(archive, name)
                has_records = any(content_suffix(m.filename) in RECORD_SUFFIXES for m in members)
                reader = replace(self, allows_plain_text=self.allows_plain_text or has_records)
                for member in members:
                    with archive.open(member) as content:
                        yield from reader._member_blocks(content, f"{name}/{member.filename}")
        except (zipfile.BadZipFile, NotImplementedError) as error:
            raise InputError(
                f"{name} is not a readable zip file ({error}). Copy it again, or unpack it."
            ) from error

    def _member_blocks(self, content: IO[bytes], name: str) -> Iterator[Block]:
        with naming_read_faults(name):
            if is_compressed(name):
                suffix = PurePosixPath(name).suffix.lower()
                content = compression.decompressing(buffered(content.read), suffix, threads=1)
            yield from self.blocks(content, name)


def _members(archive: zipfile.ZipFile, name: str) -> list[zipfile.ZipInfo]:
    """In the order, and with the omissions, of the folder that they would unpack to."""
    paths = {member: PurePosixPath(member.filename).parts for member in archive.infolist()}
    members = [
        member
        for member in sorted(paths, key=paths.__getitem__)
        if not member.is_dir() and not any(map(SYSTEM_FILE.fullmatch, paths[member]))
    ]
    for member in members:
        is_encrypted = member.flag_bits & 1
        if is_encrypted or content_suffix(member.filename) == ".zip":
            fault = "needs a password" if is_encrypted else "is a zip file in a zip file"
            raise InputError(f"{name}/{member.filename} {fault}. Unpack it first.")
    return members
