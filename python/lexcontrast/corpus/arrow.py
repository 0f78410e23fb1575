"""The text columns of Parquet and Arrow data, a few rows at a time."""

import mmap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

from lexcontrast.corpus.fields import Fields, columns_of, not_records
from lexcontrast.errors import InputError, needs_extra
from lexcontrast.files.streams import on_disk

_ROWS_AT_A_TIME = 1024
_READ_BYTES = 1 << 20


def is_arrow(data: object) -> bool:
    """Whether it is one of pyarrow's tables, columns, readers or data sets."""
    return type(data).__module__.startswith("pyarrow") and not hasattr(data, "readinto")


def arrow_values(data: Any, fields: Fields, where: str) -> Iterator[Any]:
    """The values of a table's columns `fields`, row by row, or those of a lone column."""
    import pyarrow

    if isinstance(data, pyarrow.Array | pyarrow.ChunkedArray):
        if fields:
            raise not_records(where, fields)
        yield from _values([pyarrow.table({"text": data})], ("text",), where)
    elif hasattr(data, "iter_batches"):
        names = _names(data.schema_arrow, fields, where)
        batches = data.iter_batches(_ROWS_AT_A_TIME, columns=names, use_threads=False)
        yield from _values(batches, fields, where)
    elif hasattr(data, "scanner"):
        yield from _values(
            data.to_batches(columns=_names(data.schema, fields, where)), fields, where
        )
    else:
        yield from _values([data] if hasattr(data, "slice") else data, fields, where)


def parquet_values(stream: IO[bytes], name: str, fields: Fields) -> Iterator[Any]:
    with _reading(name, "Parquet"), on_disk(stream) as file:
        from pyarrow.parquet import ParquetFile

        # Without a buffer, each group of rows would be read whole, and one may be the whole file.
        table = ParquetFile(file, buffer_size=_READ_BYTES, pre_buffer=False)
        yield from arrow_values(table, fields, name)


def arrow_file_values(stream: IO[bytes], name: str, fields: Fields) -> Iterator[Any]:
    """Of Arrow's file format, which is also Feather's, or of its stream format."""
    with _reading(name, "Arrow"), on_disk(stream) as file:
        from pyarrow import ipc, py_buffer

        # Mapped, since one batch may be the whole file.
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if mapping[:6] == b"ARROW1":
            reader = ipc.open_file(py_buffer(mapping))
            batches = map(reader.get_batch, range(reader.num_record_batches))
        else:
            batches = ipc.open_stream(py_buffer(mapping))
        for piece in _pieces(batches):
            # Unlike Parquet's, these bytes are used as they lie, offsets included.
            piece.select(columns_of(fields, piece.schema.names, name)).validate(full=True)
            yield from _values([piece], fields, name)
            if hasattr(mmap, "MADV_DONTNEED"):
                mapping.madvise(mmap.MADV_DONTNEED)


def _names(schema: Any, fields: Fields, where: str) -> list[str]:
    return [schema.names[place] for place in columns_of(fields, schema.names, where)]


def _pieces(batches: Iterable[Any]) -> Iterator[Any]:
    for batch in batches:
        for start in range(0, batch.num_rows, _ROWS_AT_A_TIME):
            yield batch.slice(start, _ROWS_AT_A_TIME)


def _values(batches: Iterable[Any], fields: Fields, where: str) -> Iterator[Any]:
    for piece in _pieces(batches):
        places = columns_of(fields, piece.schema.names, where)
        columns = [piece.column(place).to_pylist() for place in places]
        yield from chain.from_iterable(zip(*columns, strict=True))


@contextmanager
def _reading(name: str, kind: str) -> Iterator[None]:
    with needs_extra("arrow"):
        import pyarrow
    try:
        yield
    except InputError, MemoryError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno is not None:
            raise
        cause = " ".join(str(error).split())
        raise InputError(
            f"{name} is not a readable {kind} file ({cause:.80}). Copy it again."
        ) from error
