"""The commands that run the papers' experiments."""

from typing import Any

import click

from lexcontrast.cli.coref import reproduce_coref
from lexcontrast.cli.options import json_option, trainer_options
from lexcontrast.reproduce.papers import MLCM_SETTINGS


@click.group()
def reproduce() -> None:
    """Regenerate a paper's tables and figures from a corpus."""


@reproduce.command()
@click.argument("corpus", nargs=-1, required=True, type=click.Path(exists=True))
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False), help="The folder to write."
)
@click.option(
    "--strict-models",
    default=1,
    type=click.IntRange(1, 10),
    help="Models for the strict negation protocol. Each scores up to three of the ten folds.",
)
@json_option
@trainer_options(**MLCM_SETTINGS)
def mlcm(corpus: tuple[str, ...], output: str, as_json: bool, **options: Any) -> None:
    """The mLCM paper (Pham, Lazaridou and Baroni 2015). Finished models are reused."""
    import json

    from lexcontrast.reproduce.mlcm import reproduce_mlcm

    results = reproduce_mlcm(corpus, output, **options)
    click.echo(json.dumps(results.to_dict()) if as_json else results.tables())


reproduce.add_command(reproduce_coref, "coref")
