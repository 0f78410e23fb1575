"""Commands that export rules for a search engine, and check them and the model."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import click

from lexcontrast.cli.options import (
    EXISTING_FILE,
    encoding_given_by,
    given,
    json_option,
    model_argument,
    relation_option,
    together,
    topn_option,
)

if TYPE_CHECKING:
    from lexcontrast import Lexicon, Model

_RULE_FORMATS = ["solr", "solr-boosts", "elasticsearch", "querqy", "review"]
_VECTOR_FORMATS = ["word2vec", "word2vec-binary", "glove", "projector", "safetensors"]


_shared_options = together(
    click.option(
        "--collection",
        type=click.Path(exists=True, file_okay=False),
        help="Documents and judged queries, in BEIR's layout.",
    ),
    click.option("--language", help="An ISO 639 code.  [default: the model's]"),
    click.option(
        "--tokenizer",
        type=click.Choice(["standard", "whitespace"]),
        help="The search engine's.  [default: standard]",
    ),
    relation_option,
    click.option(
        "--encoding",
        "--lexicon-encoding",
        help="The encoding of --lexicon or, with none, of a vector file, if it is not UTF-8.",
    ),
    click.option("--vectors-encoding", help="The encoding of a vector file, beside a --lexicon."),
)


def _take_inputs(options: dict[str, Any]) -> tuple[Model | None, Lexicon | None]:
    """The model and the lexicon, whose options are removed from `options`."""
    from lexcontrast import Lexicon, load

    names = "model", "lexicon", "relation", "encoding", "vectors_encoding"
    model, table, relation, encoding, vectors_encoding = map(options.pop, names)
    lexicon = Lexicon.read(table, relation, encoding) if table else None
    with encoding_given_by("--vectors-encoding" if table else "--encoding"):
        encoding = vectors_encoding or (None if table else encoding)
        return load(model, mmap=True, encoding=encoding) if model else None, lexicon


@click.command()
@click.argument("model", type=EXISTING_FILE, required=False)
@click.option("--rules", type=EXISTING_FILE, help="A file of synonyms to try on --collection.")
@click.option("--split", help="Which judgements to try them on.  [default: test]")
@click.option(
    "--lexicon", type=EXISTING_FILE, help="Your table of pairs.  [default: the model's own]"
)
@topn_option
@click.option(
    "--min-similarity",
    type=click.FloatRange(-1, 1),
    help="Count only neighbours with at least this cosine.",
)
@_shared_options
@json_option
def audit(as_json: bool, **options: Any) -> None:
    """Measure what rules do to search, or list a model's antonyms that are near neighbours.

    Exits with status 1 if the rules lower nDCG or, with no rules, if any antonym is near.
    """
    from lexcontrast import search

    result = search.audit(*_take_inputs(options), **given(options))
    click.echo(json.dumps(result.to_dict()) if as_json else result)
    if not result.passed:
        raise SystemExit(1)


@click.command()
@model_argument
@click.option("-o", "--output", required=True, help="The file to write; a folder for projector.")
@click.option(
    "-f",
    "--format",
    type=click.Choice(_RULE_FORMATS + _VECTOR_FORMATS),
    help="solr is also Elasticsearch's file, and elasticsearch its API's.  [default: by the name]",
)
@click.option("--lexicon", type=EXISTING_FILE, help="Your table, beside the model's own lexicon.")
@click.option(
    "--queries", type=EXISTING_FILE, help="A query log, with or without counts and clicks."
)
@click.option("--queries-encoding", help="The log's encoding, if it is not UTF-8.")
@click.option("--split", help="Which judgements to learn from.  [default: all but test]")
@click.option("--restrict-vocab", type=click.IntRange(min=1), help="Keep to the first N words.")
@click.option("--compact", is_flag=True, help="safetensors: small, and only for queries.")
@click.option(
    "-n",
    "--topn",
    type=click.IntRange(min=1),
    help="How many neighbours of a word can confirm a rule.  [default: 50]",
)
@click.option(
    "--min-similarity", type=click.FloatRange(-1, 1), help="The lowest cosine of a learned rule."
)
@_shared_options
def export(output: str, **options: Any) -> None:
    """Write synonym rules for Solr, Elasticsearch or Querqy, or vectors for other tools."""
    from lexcontrast import search
    from lexcontrast.files import check_writable

    if options["format"] != "projector":
        check_writable(output, inputs=[options["model"], options["lexicon"]])
    model, lexicon = _take_inputs(options)
    search.export(model, output, lexicon=lexicon, **given(options))
