"""The commands that score and draw models."""

from collections.abc import Iterable
from typing import Any

import click

from lexcontrast.cli.options import (
    EXISTING_FILE,
    encoding_given_by,
    json_option,
    lexicon_encoding_option,
    model_argument,
    read_lexicon,
    relation_option,
    vectors_encoding_option,
)


@click.command()
@click.argument("models", nargs=-1, required=True, type=EXISTING_FILE)
@click.option(
    "--split",
    type=click.Choice(["test", "dev"]),
    default="test",
    help="Tune on dev; report on test.",
)
@click.option(
    "--task",
    "tasks",
    multiple=True,
    metavar="NAME",
    help="men, simlex, simverb, wordsim, lenci-benotto, antsynnet, leak, gre or analogies. "
    "May be repeated. Left out: all, or none if --pairs is given.",
)
@click.option(
    "--pairs",
    multiple=True,
    type=EXISTING_FILE,
    help="Your own table: two words, then a rating or synonym/antonym. May be repeated.",
)
@click.option("--column", help="Heading or number of the ratings' column in --pairs.")
@click.option("--encoding", help="The encoding of --pairs, or else of the vector files.")
@click.option("--vectors-encoding", help="The encoding of the vector files, beside --pairs.")
@click.option(
    "--lexicon",
    type=EXISTING_FILE,
    help="Split contrast scores by this table's pairs, and not by the model's own lexicon.",
)
@relation_option
@lexicon_encoding_option
@click.option("--resamples", default=1000, help="For the bootstrap intervals; 0 skips them.")
@click.option("--analogy-words", default=30_000, help="Analogies use this many commonest words.")
@json_option
def evaluate(
    models: tuple[str, ...],
    tasks: tuple[str, ...],
    vectors_encoding: str | None,
    lexicon: str | None,
    relation: Any,
    lexicon_encoding: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Score models or vector files, side by side."""
    import json

    from lexcontrast.evaluation.scores import side_by_side
    from lexcontrast.evaluation.suite import compare

    listing = None if lexicon is None else read_lexicon(lexicon, relation, lexicon_encoding)
    if not options["pairs"]:
        vectors_encoding = vectors_encoding or options["encoding"]
    with encoding_given_by("--vectors-encoding" if options["pairs"] else "--encoding"):
        loaded = _loaded(models, vectors_encoding)
    results = compare(loaded, tasks=tasks or None, lexicon=listing, **options)
    if as_json:
        click.echo(json.dumps({name: scores.to_dict() for name, scores in results.items()}))
    else:
        click.echo(side_by_side(results))


@click.command()
@model_argument
@click.argument("words", nargs=-1, required=True)
@click.option("-o", "--output", required=True, help="The picture: .png, .svg or .pdf.")
@click.option(
    "--beside", multiple=True, type=EXISTING_FILE, help="Another model, in its own panel."
)
@click.option(
    "--lexicon", type=EXISTING_FILE, help="Join this table's antonyms, and not the model's own."
)
@relation_option
@lexicon_encoding_option
@vectors_encoding_option
@click.option("--seed", default=0, type=click.IntRange(0, 2**32 - 1), help="Of the t-SNE layout.")
def plot(
    model: str,
    words: tuple[str, ...],
    output: str,
    beside: tuple[str, ...],
    lexicon: str | None,
    relation: Any,
    lexicon_encoding: str | None,
    encoding: str | None,
    seed: int,
) -> None:
    """Draw a map of WORDS, with antonyms joined by lines."""
    from lexcontrast.files import check_writable
    from lexcontrast.plots import antonym_map

    check_writable(output, [model, *beside, lexicon])
    listing = None if lexicon is None else read_lexicon(lexicon, relation, lexicon_encoding)
    antonym_map(_loaded([model, *beside], encoding), words, output, lexicon=listing, seed=seed)


def _loaded(paths: Iterable[str], encoding: str | None) -> dict[str, object]:
    from lexcontrast.evaluation.suite import short_names
    from lexcontrast.model import load

    return {name: load(path, encoding=encoding) for name, path in short_names(paths).items()}
