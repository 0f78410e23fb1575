"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from typing import TYPE_CHECKING, Any, Literal

import click

from lexcontrast.errors import InputError
from lexcontrast.settings import AUTO, DECLARED, Values

if TYPE_CHECKING:
    from lexcontrast.lexicon import Lexicon

type Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

EXISTING_FILE = click.Path(exists=True, dir_okay=False)

model_argument = click.argument("model", type=EXISTING_FILE)
topn_option = click.option(
    "-n", "--topn", type=click.IntRange(min=1), default=10, help="How many neighbours of a word."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
vectors_encoding_option = click.option(
    "--encoding", help="The encoding of a vector file, if it is not UTF-8."
)
relation_option = click.option(
    "--relation",
    type=click.Choice(["synonym", "antonym"]),
    help="The relation of every pair, for a table that does not say.",
)
lexicon_encoding_option = click.option(
    "--lexicon-encoding", help="The encoding of --lexicon, if it is not UTF-8."
)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """An option that is left out is not passed on, so the library's defaults stand only there."""
    return {name: value for name, value in options.items() if value is not None}


@contextmanager
def encoding_given_by(option: str) -> Iterator[None]:
    """A command with several inputs has an option for each one's encoding. Advise the right one."""
    try:
        yield
    except InputError as error:
        error.args = (str(error).replace("--encoding", option),)
        raise


def read_lexicon(
    path: str, relation: Literal["synonym", "antonym"] | None, lexicon_encoding: str | None
) -> Lexicon:
    """The table of --lexicon, as --relation and --lexicon-encoding describe it."""
    from lexcontrast.lexicon import Lexicon

    with encoding_given_by("--lexicon-encoding"):
        return Lexicon.read(path, relation, lexicon_encoding)


def together(*options: Decorator) -> Decorator:
    """One decorator for several options, which the help lists in this order."""
    return lambda command: reduce(lambda done, option: option(done), reversed(options), command)


def setting_options(names: Iterable[str], **defaults: Any) -> Decorator:
    """Add an option for each named setting. Only those that are given arrive, as keywords.

    `defaults` take the place of the trainer's, and always arrive.
    """

    def keep_if_given(context: click.Context, option: click.Parameter, value: Any) -> None:
        if value not in (None, ()):
            context.params[str(option.name)] = value

    def option(name: str) -> Decorator:
        values, meaning = (DECLARED[name].metadata[key] for key in ("values", "meaning"))
        default = defaults.get(name, DECLARED[name].default)
        flag = f"--{name.replace('_', '-')}"
        return click.option(
            f"{flag}/--no-{flag[2:]}" if values.kind is bool else flag,
            help=meaning if default is None else f"{meaning}  [default: {default}]",
            default=defaults.get(name),
            show_default=False,
            expose_value=False,
            callback=keep_if_given,
            **_parsing(values),
        )

    return together(*map(option, names))


def trainer_options(**defaults: Any) -> Decorator:
    """The options of an experiment that chooses its own objective, and keeps no checkpoint."""
    fixed = ("objective", "contrast", "checkpoint_seconds")
    return setting_options((name for name in DECLARED if name not in fixed), **defaults)


def _parsing(values: Values) -> dict[str, Any]:
    def number_or_word(text: str) -> object:
        # The setting's own check names what is allowed.
        with suppress(ValueError):
            return values.kind(text)
        return text

    if AUTO in values.specials:
        return {"type": number_or_word, "metavar": f"NUMBER|{AUTO}"}
    if isinstance(values.kind, tuple):
        return {"type": click.Choice(values.kind)}
    return {"multiple": True} if values.kind is list else {"type": values.kind}
