"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

EXISTING_FILE = click.Path(exists=True, dir_okay=False)

model_argument = click.argument("model", type=EXISTING_FILE)
topn_option = click.option(
    "-n", "--topn", type=click.IntRange(min=1), default=10, help="How many neighbours of a word."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")

_SETTINGS: dict[str, tuple[Any, str]] = {
    "vector_size": (int, "Numbers in each vector."),
    "window": (int, "Most words on each side that count as context."),
    "negative": (int, "Noise words for each pair."),
    "sample": (float, "Words commoner than this are thinned out; 0 keeps all."),
    "min_count": (int, "Rarer words are dropped."),
    "max_final_vocab": (int, "Keep at most this many words."),
    "epochs": (int, "Passes over the corpus."),
    "alpha": (float, "The first learning rate."),
    "min_alpha": (float, "The last learning rate."),
    "tokenizer": (
        click.Choice(["unicode", "whitespace"]),
        "whitespace: the text is already split.",
    ),
    "encoding": (str, "The corpus's encoding, if not UTF-8."),
    "text_field": (str, "The column of a table or JSON Lines file that has the text."),
    "seed": (int, "With one worker, the same seed gives the same bytes."),
    "workers": (int, "Threads; all usable cores if left out."),
    "temp_dir": (click.Path(), "Where the corpus's ids wait."),
}


def given(options: dict[str, Any]) -> dict[str, Any]:
    """An option that is left out is not passed on, so the library's defaults stand only there."""
    return {name: value for name, value in options.items() if value is not None}


def trainer_options(**defaults: Any) -> Callable[[Command], Command]:
    """Add an option for each setting. Those given, or in `defaults`, arrive as keywords."""

    def keep_if_given(context: click.Context, option: click.Parameter, value: Any) -> None:
        if value is not None:
            context.params[str(option.name)] = value

    def decorate(command: Command) -> Command:
        for name, (kind, description) in reversed(_SETTINGS.items()):
            command = click.option(
                f"--{name.replace('_', '-')}",
                type=kind,
                default=defaults.get(name),
                help=description,
                expose_value=False,
                callback=keep_if_given,
            )(command)
        return command

    return decorate
