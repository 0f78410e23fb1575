"""Errors that the user can mend, and warnings. The command line prints each as one line."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path


class InputError(ValueError):
    """A setting or an input is wrong. The message names the cause and the remedy."""


class UnknownWordError(KeyError):
    """A word is not in the model."""

    def __str__(self) -> str:
        # KeyError would put the whole message in quotes.
        return str(self.args[0])


class MissingExtraError(ImportError):
    """An optional package is not installed."""


def warn(message: str) -> None:
    """Warn at the line of the user's program that called the package."""
    package = f"{Path(__file__).parent}{os.sep}"
    warnings.warn(message, stacklevel=2, skip_file_prefixes=(package,))


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into advice on what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {error.name}. Install lexcontrast's '{extra}' extra: "
            f'pip install ".[{extra}]" in its folder.'
        ) from error


def require_gensim() -> Path:
    """Where gensim is installed. It is no extra, since PyPI has no build of it for this Python."""
    if (found := find_spec("gensim")) is None or found.origin is None:
        raise MissingExtraError("This needs gensim: conda install -c conda-forge gensim.")
    return Path(found.origin).parent
