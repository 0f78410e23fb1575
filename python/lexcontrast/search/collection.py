"""Documents, queries and judgements, in BEIR's layout.

corpus.jsonl      {"_id": "d1", "title": "...", "text": "..."}
queries.jsonl     {"_id": "q1", "text": "..."}
qrels/test.tsv    query-id, corpus-id and score, between tabs
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, read_text
from lexcontrast.files.rows import read_rows
from lexcontrast.progress import logger

TEST_SPLIT = "test"


class Judged(NamedTuple):
    query: str
    grades: dict[int, float]
    """The gain of each judged document, by its number."""


class Collection:
    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder)
        if not self.folder.is_dir():
            raise InputError(f"{folder} is not a folder. A collection is one, in BEIR's layout.")
        documents = self._texts("corpus")
        self.texts = list(documents.values())
        self.numbers = {name: number for number, name in enumerate(documents)}
        tables = sorted(self.folder.glob("qrels/[!.]*.tsv*"))
        self.splits = {table.name.partition(".tsv")[0]: table for table in tables}

    def judged(self, split: str) -> list[Judged]:
        """The queries of a split that have a relevant document."""
        if split not in self.splits:
            others = f" Choose among {', '.join(self.splits)} with --split." if self.splits else ""
            raise InputError(f"{self.folder} has no judgements in qrels/{split}.tsv.{others}")
        table, queries = self.splits[split], self._texts("queries")
        grades: dict[str, dict[int, float]] = {}
        unknown = 0
        with only_utf8(table):
            for place, (number, cells) in enumerate(read_rows(table)):
                grade = number_in(cells[2]) if len(cells) == 3 else None
                if grade is None and (place or len(cells) != 3):
                    raise InputError(
                        f"{table}, row {number}: expected query-id, corpus-id and score."
                    )
                if grade is None or grade <= 0:
                    continue
                if cells[0] in queries and cells[1] in self.numbers:
                    grades.setdefault(cells[0], {})[self.numbers[cells[1]]] = grade
                else:
                    unknown += 1
        if not grades:
            raise InputError(f"{table} gives no query of the collection a relevant document in it.")
        if unknown:
            logger.warning(
                "%s: left out %d rows whose query or document is not in the collection.",
                table,
                unknown,
            )
        return [Judged(queries[name], found) for name, found in grades.items()]

    def _texts(self, name: str) -> dict[str, str]:
        path = min(self.folder.glob(f"{name}.jsonl*"), default=None)
        if path is None:
            raise InputError(f"{self.folder} has no {name}.jsonl, which BEIR's layout needs.")
        texts = {}
        with only_utf8(path):
            for place, record in json_records(path):
                key, parts = record.get("_id"), [record.get("title"), record.get("text")]
                if not isinstance(key, str | int) or not record.keys() & {"title", "text"}:
                    raise InputError(f'{place}: expected an "_id" and a "text".')
                if str(key) in texts:
                    raise InputError(f"{place}: the id {key!r} is used twice.")
                texts[str(key)] = " ".join(str(part) for part in parts if part)
        if not texts:
            raise InputError(f"{path} is empty.")
        return texts


def files_of(folder: StrPath) -> list[Path]:
    return [*Path(folder).glob("*.jsonl*"), *Path(folder).glob("qrels/*.tsv*")]


def json_records(
    path: StrPath, encoding: str | None = None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object of a JSON Lines file, after its place, for messages."""
    with read_text(path, encoding) as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    record = orjson.loads(line)
                except orjson.JSONDecodeError:
                    record = None
                if not isinstance(record, dict):
                    raise InputError(f"{path}, line {number}: expected one JSON object.")
                yield f"{path}, line {number}", record


def number_in(cell: str) -> float | None:
    try:
        return number if math.isfinite(number := float(cell)) else None
    except ValueError:
        return None


@contextmanager
def only_utf8(path: StrPath) -> Iterator[None]:
    """For a format that has one encoding, and so no option to name another."""
    try:
        yield
    except InputError as error:
        if "--encoding" not in str(error):
            raise
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
