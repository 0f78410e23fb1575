"""The commands that make models."""

import json
from pathlib import Path
from typing import Any

import click

from lexcontrast.cli.options import (
    encoding_given_by,
    given,
    json_option,
    lexicon_encoding_option,
    model_argument,
    read_lexicon,
    relation_option,
    setting_options,
    together,
    vectors_encoding_option,
)
from lexcontrast.settings import AUTO, DECLARED

_model_options = together(
    click.option(
        "-o",
        "--output",
        required=True,
        type=click.Path(),
        help="The model file. A name in .vec, .txt or .bin gets word2vec's format.",
    ),
    click.option(
        "--lexicon",
        "tables",
        multiple=True,
        type=click.Path(),
        help="A table of your own pairs, added to the language's. May repeat.",
    ),
    relation_option,
    lexicon_encoding_option,
    click.option(
        "--no-wordnet", is_flag=True, help="Use only your own pairs; with none, no contrast."
    ),
    click.option(
        "--teacher", metavar="NAME", help="A sentence-transformers model, or a vector file."
    ),
)


def _keywords(
    tables: tuple[str, ...],
    relation: Any,
    lexicon_encoding: str | None,
    no_wordnet: bool,
    **options: Any,
) -> dict[str, Any]:
    own = [read_lexicon(table, relation, lexicon_encoding) for table in tables]
    lexicon = own if no_wordnet else [AUTO, *own] if own else None
    return given(options | {"lexicon": lexicon})


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True))
@_model_options
@setting_options(DECLARED)
@click.option(
    "--ngram-lengths", type=(int, int), metavar="MIN MAX", help="--subwords, but not of 3 to 6."
)
@click.option("--checkpoint", type=click.Path(), help="A folder. The same command resumes from it.")
@click.option(
    "--start-from",
    type=click.Path(exists=True),
    help="A model to train further. It gives the settings that are left out.",
)
@click.option("--start-encoding", help="The encoding of --start-from, if it is not UTF-8.")
@json_option
def train(
    corpus: tuple[str, ...],
    output: str,
    checkpoint: str | None,
    start_from: str | None,
    start_encoding: str | None,
    ngram_lengths: tuple[int, int] | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Train vectors on files, folders, or - for standard input."""
    from lexcontrast.corpus.sources import STANDARD_INPUT, corpus_files
    from lexcontrast.files import check_writable
    from lexcontrast.model import load
    from lexcontrast.training import Trainer
    from lexcontrast.training.checkpoint import FILE_NAME

    files = corpus_files(path for path in corpus if path != STANDARD_INPUT)
    saved_run = checkpoint and Path(checkpoint, FILE_NAME)
    check_writable(output, inputs=[*files, *options["tables"], options["teacher"], saved_run])
    trainer = Trainer(**_keywords(**options) | given({"subwords": ngram_lengths}))
    with encoding_given_by("--start-encoding"):
        start = start_from and load(start_from, encoding=start_encoding)
    model = trainer.fit(map(Path, corpus), checkpoint=checkpoint, start_from=start)
    model.save(output)
    assert model.report
    facts = model.report.to_dict() | {"seconds": model.report.seconds}
    click.echo(json.dumps(facts, indent=2) if as_json else model.report)


@click.command()
@model_argument
@_model_options
@vectors_encoding_option
@setting_options(["language", "contrast", "seed", "workers"])
def specialize(model: str, output: str, encoding: str | None, **options: Any) -> None:
    """Add contrast to vectors that were trained elsewhere."""
    from lexcontrast.files import check_writable
    from lexcontrast.model import load
    from lexcontrast.training import specialize

    check_writable(output, inputs=[model, *options["tables"], options["teacher"]])
    keywords = _keywords(**options)
    specialize(load(model, encoding=encoding), **keywords).save(output)


@click.command()
def demo() -> None:
    """Train skip-gram and the contrast model on a Wikipedia sample, and compare them."""
    from lexcontrast.demo import demo

    click.echo(demo())
