"""A log of queries, with or without their counts, and the documents that were clicked."""

import math
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, content_suffix, read_text
from lexcontrast.files.rows import Row, cell_at, fitting, read_rows
from lexcontrast.progress import logger
from lexcontrast.search.collection import TEST_SPLIT, Collection, Judged, json_records, number_in

Queries = StrPath | Iterable[str] | Mapping[str, int]
_Entry = tuple[str, float, str]
"""A query, its count, and the id of a clicked document or nothing."""

_COLUMNS = {
    "query": ("query", "queries", "search term", "search query", "keyword", "term", "text", "q"),
    "count": ("count", "searches", "frequency", "freq", "clicks", "n"),
    "document": ("document", "document id", "doc id", "corpus id", "product id"),
}
_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm")
# What `sort | uniq -c` prints. Without the margin, `12 volt battery` would be taken for it.
_COUNTED_LINE = re.compile(r"(?: +(\d+)|(\d{4,})) (.*)")
_THOUSANDS = re.compile(r"\d{1,3}([,. \u00a0]\d{3})+")


class QueryLog:
    def __init__(self, queries: Queries = (), encoding: str | None = None) -> None:
        self.counts: Counter[str] = Counter()
        self.clicks: dict[str, Counter[str]] = defaultdict(Counter)
        try:
            for query, count, document in _entries(queries, encoding):
                self.counts[query] += max(round(count), 1)
                if document and count > 0:
                    self.clicks[query][document] += max(round(count), 1)
        except InputError as error:
            advice = str(error).replace("--encoding", "--queries-encoding")
            error.args = (advice.replace(" encoding=", " queries_encoding="),)
            raise


def judged_queries(log: QueryLog, documents: Collection | None, split: str | None) -> list[Judged]:
    """What rules may be learned from: the collection's judgements, and the log's clicks."""
    if documents is None:
        if log.clicks or split:
            raise InputError("Clicks and judgements need the documents too. Give --collection.")
        return []
    # Rules that were learned from the test split would pass its audit, however poor.
    splits = [split] if split else [name for name in documents.splits if name != TEST_SPLIT]
    judged = [query for name in splits for query in documents.judged(name)]
    clicked = []
    for query, clicks in log.clicks.items():
        known = sorted(clicks.keys() & documents.numbers.keys())
        # The first result draws most clicks, whatever its worth, so their number counts for little.
        grades = {documents.numbers[name]: math.log2(1 + clicks[name]) for name in known}
        if grades:
            clicked.append(Judged(query, grades))
    if log.clicks and not clicked:
        raise InputError(f'None of the log\'s documents is an "_id" in {documents.folder}.')
    if documents.splits and not splits and not clicked:
        logger.info(
            "The test judgements are kept for the audit. To learn from them, add --split test."
        )
    return judged + clicked


def _entries(queries: Queries, encoding: str | None) -> Iterator[_Entry]:
    if isinstance(queries, str | os.PathLike):
        if content_suffix(queries) in _TABLES:
            rows = read_rows(
                queries, encoding=encoding, is_header=lambda cells: "query" in _columns(cells)
            )
            yield from _of_rows(str(queries), rows)
        elif content_suffix(queries) in (".jsonl", ".ndjson", ".json"):
            for place, record in json_records(queries, encoding):
                yield _of_record(place, record)
        else:
            yield from _of_lines(queries, encoding)
    # pandas' `value_counts` has the queries as its index.
    elif isinstance(queries, Mapping) or getattr(getattr(queries, "dtype", None), "kind", "") in (
        "i",
        "u",
    ):
        counts: Any = queries
        yield from (
            (str(query), _count(repr(query), str(count)), "") for query, count in counts.items()
        )
    elif isinstance(queries, Iterable) and getattr(queries, "ndim", 1) == 1:
        for query in queries:
            if isinstance(query, str):
                yield query, 1, ""
            # None and NaN are how a data frame marks a missing text.
            elif not isinstance(query, float | None):
                raise InputError(
                    f"Each query must be a string, not {query!r:.60}. For counts, give a dict."
                )
    else:
        raise InputError("queries must be a file, a list of strings, or a dict of their counts.")


def _of_lines(path: StrPath, encoding: str | None) -> Iterator[_Entry]:
    """A query a line. Commas and quotes are the shoppers' own, and only a tab parts columns."""
    with read_text(path, encoding) as stream:
        lines = Counter(line.rstrip() for line in stream if line.strip())
    if any("\0" in line for line in lines):
        raise InputError(
            f"{path} is not plain text. Save it as UTF-8, or name its encoding (--encoding)."
        )
    if lines and all("\t" in line for line in lines):
        with read_text(path, encoding) as stream:
            rows = ((n, list(map(str.strip, line.split("\t")))) for n, line in enumerate(stream, 1))
            yield from _of_rows(str(path), (row for row in rows if any(row[1])))
    elif all(counted := [_COUNTED_LINE.fullmatch(line) for line in lines]):
        yield from ((found[3], int(found[1] or found[2]), "") for found in counted if found)
    else:
        yield from ((line, count, "") for line, count in lines.items())


def _of_rows(name: str, rows: Iterator[Row]) -> Iterator[_Entry]:
    if (first := next(rows, None)) is None:
        return
    columns = _columns(first[1])
    if "query" in columns:
        rows = fitting(rows, first[1], name)
    else:
        rows, kinds = chain([first], rows), [number_in(cell) is not None for cell in first[1]]
        if len(kinds) == 1:
            # The file has one column, so a separator in a later row is part of its query.
            rows = ((number, [" ".join(cells)]) for number, cells in rows)
            columns = {"query": 0}
        elif sorted(kinds) == [False, True]:
            columns = {"query": kinds.index(False), "count": kinds.index(True)}
        else:
            raise InputError(
                f"{name} needs a header that names its columns: query, and maybe count and "
                f"document. It begins with {', '.join(first[1])!r:.80}."
            )
    for number, cells in rows:
        query, count, document = (cell_at(cells, columns.get(role)) for role in _COLUMNS)
        yield query, _count(f"{name}, row {number}", count), document


def _of_record(place: str, record: dict[str, Any]) -> _Entry:
    values = list(record.values())
    found = {role: values[column] for role, column in _columns(list(record)).items()}
    if "query" not in found:
        raise InputError(f'{place}: expected a "query".')
    query, count, document = (
        "" if found.get(role) is None else str(found[role]) for role in _COLUMNS
    )
    return query, _count(place, count), document


def _columns(header: list[str]) -> dict[str, int]:
    names = [re.sub("[-_]", " ", cell.lower()) for cell in header]
    return {
        role: names.index(name)
        for role, known in _COLUMNS.items()
        for name in reversed(known)
        if name in names
    }


def _count(place: str, cell: str) -> float:
    count = number_in(re.sub(r"\D", "", cell) if _THOUSANDS.fullmatch(cell) else cell or "1")
    if count is None or count < 0:
        raise InputError(f"{place}: a query's count must be a number from 0 up, not {cell!r:.40}.")
    return count
