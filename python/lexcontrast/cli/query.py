"""Commands that ask a model about a word."""

import json

import click

from lexcontrast.cli.options import (
    json_option,
    model_argument,
    topn_option,
    vectors_encoding_option,
)
from lexcontrast.errors import UnknownWordError
from lexcontrast.progress import logger


@click.command()
@model_argument
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("--negative", metavar="WORD", multiple=True, help="A word to subtract. May repeat.")
@topn_option
@click.option("--restrict-vocab", type=click.IntRange(min=1), help="Search the first N words.")
@vectors_encoding_option
@json_option
def similar(
    model: str,
    words: tuple[str, ...],
    negative: tuple[str, ...],
    topn: int,
    restrict_vocab: int | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """List the words nearest to WORD, or to the sum of several.

    Put a phrase in quotes: "low cost".
    """
    from lexcontrast.model import load

    loaded = load(model, mmap=True, encoding=encoding)
    for word in words + negative:
        if word not in loaded:
            if not loaded[word].any():
                raise UnknownWordError(f"{word!r} is not in the model, nor is any part of it.")
            logger.info("%r is not in the vocabulary. Its vector comes from its parts.", word)
    found = loaded.most_similar(words, negative, topn, restrict_vocab=restrict_vocab)
    _print(found, "similarity", as_json)


@click.command()
@model_argument
@click.argument("word")
@topn_option
@vectors_encoding_option
@json_option
def opposites(model: str, word: str, topn: int, encoding: str | None, as_json: bool) -> None:
    """List related words on the other side of the contrast from WORD."""
    from lexcontrast.model import load

    found = load(model, mmap=True, encoding=encoding).opposites(word, topn)
    if not found:
        click.echo(f"The model knows no opposite of {word!r} or of its neighbours.", err=True)
    _print(found, "score", as_json)


def _print(found: list[tuple[str, float]], measure: str, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps([{"word": word, measure: score} for word, score in found]))
        return
    width = max((len(word) for word, _ in found), default=0)
    for word, score in found:
        click.echo(f"{word:<{width}}  {score:6.3f}")
