"""Time and memory on large inputs: `python -m benchmarks.large FOLDER`."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import click

from benchmarks import contender, training
from lexcontrast.corpus import corpus_files
from lexcontrast.files import read_bytes

PAPER = training.COMMON | training.LARGE | {"epochs": 1}
LIGHT = {"vector_size": 50, "epochs": 1}
DISTINCT_TOKENS = 30_000_000


def _row(name: str, path: Path, way: str, settings: dict[str, Any]) -> None:
    run = contender.run("lexcontrast", path, way, settings)
    tables = 2 * 4 * run.words * settings["vector_size"] / 1e6
    cells = (
        f"{run.seconds:.1f} | {run.serial_seconds:.1f} | {run.words:,} | {run.peak_megabytes:.0f}"
    )
    click.echo(f"| {name} | {cells} | {run.peak_megabytes - tables:.0f} |")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Train on FOLDER, which holds plain or compressed text files, and on ten times its text."""
    files = corpus_files(folder)
    click.echo("| case | seconds | serial | words | peak MB | MB beyond the two tables |")
    click.echo("| --- | --- | --- | --- | --- | --- |")
    for name, path in {"first file": files[0], "all files": folder}.items():
        _row(f"{name}, skip-gram", path, "raw", PAPER)
        _row(f"{name}, mLCM", path, "raw", PAPER | {"lexicon": "auto", "objective": "mlcm"})
    default = {"vector_size": 300, "epochs": 1, "lexicon": "auto"}
    _row("all files, default settings", folder, "raw", default)

    with tempfile.TemporaryDirectory() as scratch:
        with (text := Path(scratch) / "text.txt").open("wb") as joined:
            for file in files:
                with read_bytes(file) as stream:
                    shutil.copyfileobj(stream, joined)
        for copies in (1, 10):
            settings = LIGHT | {"copies": copies, "min_count": 10 * copies}
            _row(f"a generator of all files, {copies}x", text, "repeated", settings)
        with text.open("w") as numbers:
            for start in range(0, DISTINCT_TOKENS, 100):
                print("a b", *range(start, start + 100), file=numbers)
        _row(f"{DISTINCT_TOKENS:,} distinct tokens", text, "raw", LIGHT)


main()
