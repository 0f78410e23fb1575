"""The `lexcontrast` command. Its modules parse options and call the library."""

import io
import logging
import os
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from lexcontrast.errors import InputError, MissingExtraError, UnknownWordError

# Each command's module. They import the library inside the command, which keeps --help quick.
_COMMANDS = {
    "demo": "train",
    "train": "train",
    "specialize": "train",
    "grow": "grow",
    "similar": "query",
    "opposites": "query",
    "evaluate": "evaluate",
    "plot": "evaluate",
    "audit": "search",
    "export": "search",
    "coref": "coref",
    "reproduce": "reproduce",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        return getattr(import_module(f"lexcontrast.cli.{_COMMANDS[cmd_name]}"), cmd_name)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        _print_any_word()
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (InputError, UnknownWordError, MissingExtraError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException(
                "Out of memory. Free some, or use fewer words, dimensions or workers."
            ) from error
        except click.UsageError as error:
            if not isinstance(error, click.exceptions.NoArgsIsHelpError):
                # Without a context, click prints the mistake alone and no usage block.
                error.ctx = None
            raise


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            click.echo(record.getMessage(), err=True)
        except OSError:
            # Nobody reads the log any more, which is no reason to lose the work.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def _print_any_word() -> None:
    """A legacy code page lacks most letters. Pipes get UTF-8, like the files that we write."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


@click.group(cls=_Commands, context_settings={"show_default": True})
@click.version_option(package_name="lexcontrast")
@click.option("-q", "--quiet", is_flag=True, help="Print only results, warnings and errors.")
@click.pass_context
def main(ctx: click.Context, quiet: bool) -> None:
    """Train, query and score word vectors that keep antonyms apart."""
    logger = logging.getLogger("lexcontrast")
    logger.setLevel(logging.WARNING if quiet else logging.INFO)
    handler = _StandardError()
    logger.addHandler(handler)
    ctx.call_on_close(lambda: logger.removeHandler(handler))
    ctx.with_resource(warnings.catch_warnings())
    warnings.showwarning = lambda message, *_, **__: logger.warning("Warning: %s", message)
