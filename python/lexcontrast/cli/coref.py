"""`lexcontrast coref ...` and `lexcontrast reproduce coref`."""

from typing import Any

import click

from lexcontrast.cli.options import given, json_option

_encoding = click.option("--encoding", help="The input's encoding, if it is not UTF-8.")
_resolver = click.option(
    "--resolver",
    metavar="NAME",
    help="Your own resolver: module:function, or a spaCy pipeline's name or folder.",
)


def _show(result: Any, as_json: bool) -> None:
    import json

    click.echo(json.dumps(result.to_dict(), indent=2) if as_json else str(result))


@click.group()
def coref() -> None:
    """Extract, mine and score coreference chains."""


@coref.command()
@click.argument("files", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="FILE", help="The chain file to write.")
@_encoding
@json_option
def extract(files: tuple[str, ...], output: str, encoding: str | None, as_json: bool) -> None:
    """Write the chains of annotated FILES, one a line.

    FILES are CoNLL-2012, CoNLL-U, CoreNLP XML or JSON, or jsonlines.
    """
    from lexcontrast.coref import extract

    _show(extract(files, output, encoding=encoding), as_json)


@coref.command()
@click.argument("gold")
@click.option("--predicted", metavar="FILE", help="Chains to score. Left out: run the resolver.")
@_resolver
@_encoding
@json_option
def score(gold: str, predicted: str | None, as_json: bool, **options: Any) -> None:
    """Score chains against GOLD: MUC, B-cubed, CEAF-e and CoNLL F1."""
    from lexcontrast.coref import score

    _show(score(gold, predicted, **options), as_json)


@coref.command()
@click.argument("corpus", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder for the shards.")
@click.option("--workers", type=int, help="Local processes. Left out: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Mine on this Dask cluster.")
@click.option("--shard-size", default=500_000, help="Characters of text in a shard.")
@_resolver
@_encoding
@json_option
def mine(corpus: tuple[str, ...], output: str, as_json: bool, **options: Any) -> None:
    """Find the chains in plain text. The same command again resumes.

    In CORPUS a line is a paragraph, and a blank line ends a document.
    """
    from lexcontrast.coref import mine

    _show(mine(corpus, output, **options), as_json)


@click.command("coref")
@click.argument("corpus", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="DIR", help="For models and results.")
@click.option("--chains", metavar="PATH", help="Chains already mined. Left out: mine CORPUS.")
@click.option("--antonyms", metavar="FILE", help="The antonym list. Left out: Ono and others'.")
@click.option("--splits", default=10, type=click.IntRange(min=2), help="Random splits to average.")
@click.option("--vector-size", type=int, help="Dimensions of the vectors. Left out: 200.")
@click.option("--epochs", type=int, help="Passes over the text and the chains. Left out: 5.")
@click.option("--encoding", help="The encoding of CORPUS, if it is not UTF-8.")
@json_option
def reproduce_coref(corpus: tuple[str, ...], output: str, as_json: bool, **options: Any) -> None:
    """Tables 1 to 3 and Figure 1 of Adel and Schütze (2014)."""
    from lexcontrast.reproduce.coref import reproduce

    _show(reproduce(corpus, output, **given(options)), as_json)
