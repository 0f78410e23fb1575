"""Commands that check a model for search and export it."""

import json
from typing import Any, Literal

import click

from lexcontrast.cli.options import EXISTING_FILE, given, json_option, model_argument, topn_option

_relation_option = click.option(
    "--relation",
    type=click.Choice(["synonym", "antonym"]),
    help="The relation of every pair, for a table that does not say.",
)


@click.command()
@model_argument
@click.option(
    "--lexicon", type=EXISTING_FILE, help="Your table of pairs.  [default: the model's own]"
)
@_relation_option
@click.option("--encoding", help="The table's encoding, if it is not UTF-8.")
@topn_option
@click.option(
    "--min-similarity",
    type=click.FloatRange(-1, 1),
    help="Count only neighbours with at least this cosine.",
)
@json_option
def audit(
    model: str,
    lexicon: str | None,
    relation: Literal["synonym", "antonym"] | None,
    encoding: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """List antonyms that are near neighbours, and synonyms that are not.

    Exits with status 1 if any antonym is a near neighbour.
    """
    from lexcontrast import Lexicon, search

    pairs = Lexicon.read(lexicon, relation, encoding) if lexicon else None
    result = search.audit(model, pairs, **given(options))
    click.echo(json.dumps(result.to_dict()) if as_json else result)
    if not result.passed:
        raise SystemExit(1)


@click.command()
@model_argument
@click.option("-o", "--output", required=True, help="The file to write; a folder for projector.")
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(["word2vec", "word2vec-binary", "glove", "solr", "projector", "safetensors"]),
    help="solr is also Elasticsearch's synonyms format.  [default: by the extension]",
)
@click.option("--restrict-vocab", type=click.IntRange(min=1), help="Export the first N words.")
@click.option(
    "--lexicon", type=EXISTING_FILE, help="solr: your table, beside the model's own lexicon."
)
@_relation_option
@click.option("--encoding", help="The encoding of the table or, with none, of a vector file.")
@topn_option
@click.option(
    "--min-similarity",
    type=click.FloatRange(-1, 1),
    help="solr: the lowest cosine of an expansion.",
)
def export(
    model: str,
    output: str,
    format_: str | None,
    lexicon: str | None,
    relation: Literal["synonym", "antonym"] | None,
    encoding: str | None,
    **options: Any,
) -> None:
    """Write vectors for other tools, or a Solr/Elasticsearch synonyms file."""
    from lexcontrast import Lexicon, load, search
    from lexcontrast.files import check_writable

    if format_ != "projector":
        check_writable(output, inputs=[model, lexicon])
    search.export(
        load(model, mmap=True, encoding=None if lexicon else encoding),
        output,
        format_,
        lexicon=Lexicon.read(lexicon, relation, encoding) if lexicon else None,
        **given(options),
    )
