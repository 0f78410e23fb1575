"""What a language's lexicon holds, gains and costs: `python -m benchmarks.languages --help`."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import numpy as np

import lexcontrast as lc
from lexcontrast.files.rows import read_rows, write_rows
from lexcontrast.lexicon.links import Kind, Source
from lexcontrast.lexicon.synsets.catalogue import files_by_language

_FIT = "import sys, lexcontrast as lc; lc.Trainer(language=sys.argv[1], {}).fit(sys.argv[2])"


@click.group()
def main() -> None:
    """Wordnets are downloaded, or taken from LEXCONTRAST_DATA."""


@main.command()
def pairs() -> None:
    """The size of each language's lexicon."""
    click.echo("| language | files | synonyms | antonyms | kin | borrowed |\n" + "| --- " * 6 + "|")
    for language in files_by_language():
        try:
            links = lc.Lexicon.for_language(language).links
        except lc.InputError:
            continue
        is_borrowed = links.sources == Source.GROWN
        counts = np.bincount(links.kinds[~is_borrowed], minlength=len(Kind))
        numbers = [*counts[[Kind.SYNONYM, Kind.ANTONYM, Kind.KIN]], is_borrowed.sum()]
        files = ", ".join(f"{p.split('/')[1]} ({terms})" for p, terms in links.licences.items())
        click.echo(f"| {language} | {files} | " + " | ".join(f"{n:,}" for n in numbers) + " |")


@main.command()
@click.argument("language")
@click.argument("corpus")
@click.option("--rated", multiple=True, help="Two words and a rating in each row.")
@click.option("--labelled", help="Two words and SYN, ANT or another label in each row, as CogALex.")
@click.option("--teacher", help="Also train with this teacher.")
def scores(
    language: str, corpus: str, rated: tuple[str, ...], labelled: str | None, teacher: str | None
) -> None:
    """Skip-gram beside the default, with nothing set but the language."""
    settings: dict[str, dict[str, str | None]] = {"skip-gram": {"lexicon": None}, "default": {}}
    if teacher:
        settings["with the teacher"] = {"teacher": teacher}
    with tempfile.TemporaryDirectory() as scratch:
        files = []
        for path in filter(None, (*rated, labelled)):
            rows = [cells[:3] for _, cells in read_rows(path)]
            files.append(Path(scratch, f"{Path(path).stem}.csv"))
            write_rows(files[-1], [r for r in rows if path in rated or r[2] in ("SYN", "ANT")])
        for name, options in settings.items():
            model = lc.Trainer(language=language, **options).fit(corpus)
            click.echo(f"{name}, {len(model.report.losses)} epochs")
            click.echo(lc.evaluate(model, pairs=files, resamples=0))


@main.command()
@click.argument("language")
@click.argument("corpus")
@click.option("--runs", default=5, show_default=True)
def seconds(language: str, corpus: str, runs: int) -> None:
    """What a cached language adds to a fit of one epoch, in a new process each time."""

    def timed(options: str) -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", _FIT.format(options), language, corpus], check=True)
        return time.perf_counter() - began

    timed("epochs=1")
    added = [timed("epochs=1") - timed("epochs=1, lexicon=None") for _ in range(runs)]
    click.echo(f"{statistics.median(added):.2f} s ({min(added):.2f} to {max(added):.2f})")


if __name__ == "__main__":
    main()
