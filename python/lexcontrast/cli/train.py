"""The commands that make models."""

import json
from pathlib import Path
from typing import Any

import click

from lexcontrast.cli.options import Command, given, json_option, model_argument, trainer_options


def _contrast_options(command: Command) -> Command:
    options = [
        click.option("-o", "--output", required=True, type=click.Path(), help="The model file."),
        click.option(
            "--lexicon",
            "tables",
            multiple=True,
            type=click.Path(),
            help="A table of your own pairs, added to English WordNet's. May repeat.",
        ),
        click.option(
            "--no-wordnet", is_flag=True, help="Use only your own pairs; with none, no contrast."
        ),
        click.option("--contrast", type=float, help="From 0 (relatedness) to 1 (contrast)."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _keywords(tables: tuple[str, ...], no_wordnet: bool, **options: Any) -> dict[str, Any]:
    return given(options) | {"lexicon": [*tables] if no_wordnet else ["auto", *tables]}


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True))
@_contrast_options
@click.option("--objective", type=click.Choice(["graded", "mlcm"]), help="mlcm: the paper's.")
@trainer_options()
@click.option("--checkpoint", type=click.Path(), help="A folder. The same command resumes from it.")
@click.option("--checkpoint-seconds", type=float, help="The time between checkpoints.")
@click.option("--start-from", type=click.Path(exists=True), help="A model to train further.")
@json_option
def train(
    corpus: tuple[str, ...],
    output: str,
    checkpoint: str | None,
    start_from: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Train vectors on files, folders, or - for standard input."""
    from lexcontrast.corpus.sources import STANDARD_INPUT, corpus_files
    from lexcontrast.files import check_writable
    from lexcontrast.training import Trainer

    files = corpus_files(path for path in corpus if path != STANDARD_INPUT)
    check_writable(output, inputs=[*files, *options["tables"]])
    trainer = Trainer(**_keywords(**options))
    model = trainer.fit(map(Path, corpus), checkpoint=checkpoint, start_from=start_from)
    model.save(output)
    assert model.report
    facts = model.report.to_dict() | {"seconds": model.report.seconds}
    click.echo(json.dumps(facts, indent=2) if as_json else model.report)


@click.command()
@model_argument
@_contrast_options
@click.option("--seed", type=int, help="With one worker, the same seed gives the same bytes.")
@click.option("--workers", type=int, help="Threads; all usable cores if left out.")
def specialize(model: str, output: str, **options: Any) -> None:
    """Add contrast to vectors that were trained elsewhere."""
    from lexcontrast.files import check_writable
    from lexcontrast.training import specialize

    check_writable(output, inputs=[model, *options["tables"]])
    specialize(model, **_keywords(**options)).save(output)


@click.command()
def demo() -> None:
    """Train skip-gram and the contrast model on a Wikipedia sample, and compare them."""
    from lexcontrast.demo import demo

    click.echo(demo())
