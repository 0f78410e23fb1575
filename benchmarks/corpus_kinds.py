"""Peak memory for each kind of corpus: `python -m benchmarks.corpus_kinds CORPUS...`."""

import csv
import json
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import click
import pyarrow
import xlsxwriter
from pyarrow import ipc, parquet

from benchmarks import contender
from benchmarks.inputs import Inputs

# So little training that reading is most of the time and the memory.
LIGHT = {"vector_size": 8, "window": 1, "negative": 1, "epochs": 1, "workers": 2}


def _csv(path: Path, texts: list[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])


def _zip(path: Path, texts: list[str]) -> None:
    _csv(table := path.with_suffix(".csv"), texts)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(table, table.name)


def _json(path: Path, texts: list[str]) -> None:
    path.write_text(json.dumps([{"text": text} for text in texts]))


def _workbook(path: Path, texts: list[str]) -> None:
    """With all text in one shared list, as Excel saves it."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for row, text in enumerate(["text", *texts]):
            sheet.write_string(row, 0, text)


def _parquet(path: Path, texts: list[str]) -> None:
    parquet.write_table(pyarrow.table({"text": texts}), path, row_group_size=len(texts))


def _arrow(path: Path, texts: list[str]) -> None:
    table = pyarrow.table({"text": texts})
    with ipc.new_file(str(path), table.schema) as file:
        file.write_table(table)


# Each in its hardest form: one line of JSON, one group of rows, one batch.
WRITERS: dict[str, Callable[[Path, list[str]], None]] = {
    ".csv": _csv,
    ".zip": _zip,
    ".json": _json,
    ".xlsx": _workbook,
    ".parquet": _parquet,
    ".arrow": _arrow,
}


@click.command()
@click.argument("corpus", nargs=-1, required=True)
@click.option("--tokens", default=3_000_000, show_default=True, help="The smaller size.")
def main(corpus: tuple[str, ...], tokens: int) -> None:
    """Train on the start of CORPUS, and on ten copies of that, which have the same words."""
    click.echo(f"| kind | {tokens:,} tokens | ten times as many |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        lines = Inputs(list(corpus), Path(scratch), tokens).raw().read_text("utf-8").splitlines()
        for suffix, write in WRITERS.items():
            cells = []
            for copies in 1, 10:
                # Each copy differs, or a workbook would hold the text only once.
                texts = [f"{line} {copy}" for copy in range(copies) for line in lines]
                write(path := Path(scratch) / f"corpus{suffix}", texts)
                run = contender.run("lexcontrast", path, "csv", LIGHT | {"min_count": 5 * copies})
                cells.append(f"{run.peak_megabytes:.0f} MB, {run.seconds:.1f} s")
            click.echo(f"| {suffix} | {' | '.join(cells)} |")


main()
