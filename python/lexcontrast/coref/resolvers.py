"""What a resolver is, and the ways to name one: ours, a function, or a spaCy pipeline."""

from __future__ import annotations

import pkgutil
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from operator import index
from typing import TYPE_CHECKING, Any

from lexcontrast.coref.document import Span
from lexcontrast.coref.sieve import resolve_parsed
from lexcontrast.errors import InputError, MissingExtraError, needs_extra

if TYPE_CHECKING:
    from spacy.language import Language

# Takes a document's text. Returns its chains, each mention as (start, end) in characters.
Resolver = Callable[[str], Iterable[Iterable[Span]]]
ResolverChoice = Callable[[str], object] | str | None

ENGLISH_PIPELINE = "en_core_web_sm"
_FUNCTION_NAME = re.compile(r"[\w.]+:[\w.]+")
# spaCy's coreference component writes `coref_clusters_1`, `coref_clusters_2`...
# The groups named `coref_head_clusters_1`... repeat those chains with single words.
_CHAIN_GROUP = re.compile(r"coref(?!_head)")


def resolve(text: str) -> list[list[Span]]:
    """The built-in resolver: parse each line of an English document, then link its mentions."""
    lines = [line for line in re.finditer(r"[^\n]+", text) if not line[0].isspace()]
    parses = english_parser().pipe((line[0] for line in lines), batch_size=32)
    return resolve_parsed(zip((line.start() for line in lines), parses, strict=True))


@cache
def english_parser() -> Language:
    with needs_extra("coref"):
        import spacy
        from thinc.api import NumpyOps
    try:
        parser = spacy.load(ENGLISH_PIPELINE, exclude=["lemmatizer"])
    except OSError as error:
        raise MissingExtraError(
            f"This needs spaCy's English model. Run `python -m spacy download {ENGLISH_PIPELINE}`, "
            f"or install spacy-model-{ENGLISH_PIPELINE} from conda-forge."
        ) from error
    # spaCy's own BLIS falls back to plain C on processors that it does not know. NumPy's does not.
    products = NumpyOps(use_blis=False)
    for _, component in parser.pipeline:
        for layer in component.model.walk() if hasattr(component, "model") else ():
            layer.ops = products
    return parser


def as_resolver(choice: ResolverChoice) -> Resolver:
    """Load a resolver, so that a wrong choice fails before any document is blamed for it.

    A choice is None for the built-in one, a function, a spaCy pipeline, `module:function`, or
    the name or folder of a spaCy pipeline.
    """
    if choice is None:
        english_parser()
        return resolve
    loaded = _load(choice) if isinstance(choice, str) else choice
    if hasattr(loaded, "pipe_names"):
        return partial(_span_groups, loaded)
    if not callable(loaded):
        raise InputError(f"The resolver {choice!r} is neither a function nor a spaCy pipeline.")
    return loaded


@cache
def _load(name: str) -> object:
    try:
        if _FUNCTION_NAME.fullmatch(name):
            return pkgutil.resolve_name(name)
        with needs_extra("coref"):
            import spacy
        return spacy.load(name)
    except (ModuleNotFoundError, AttributeError, OSError, ValueError) as error:
        raise InputError(
            f"The resolver {name!r} cannot be loaded ({str(error).splitlines()[0]}). Give "
            "module:function, with the module on PYTHONPATH, or a spaCy pipeline's name or folder."
        ) from error


def _span_groups(pipeline: Any, text: str) -> list[list[Span]]:
    # Span groups hold only a weak reference to their document.
    parsed = pipeline(text)
    return [
        [(span.start_char, span.end_char) for span in group]
        for name, group in parsed.spans.items()
        if _CHAIN_GROUP.match(name)
    ]


def checked_chains(resolver: Resolver, text: str) -> list[list[Span]]:
    """The resolver's chains of two or more mentions, in text order."""
    found = [list(chain) for chain in resolver(text)]
    try:
        chains = [{(index(start), index(end)) for start, end in chain} for chain in found]
        valid = all(0 <= start < end <= len(text) for chain in chains for start, end in chain)
    except TypeError, ValueError:
        valid = False
    if not valid:
        raise InputError(
            "A resolver must give each mention as (start, end) characters of the text."
        )
    return sorted(sorted(c, key=lambda span: (span[0], -span[1])) for c in chains if len(c) > 1)


def resolver_name(choice: ResolverChoice) -> str:
    """A name that is the same in every run, for telling one resolver's shards from another's."""
    if choice is None or isinstance(choice, str):
        return choice or "sieve"
    if hasattr(choice, "pipe_names"):
        return " ".join(choice.pipe_names)
    named = choice if hasattr(choice, "__qualname__") else type(choice)
    return f"{named.__module__}:{named.__qualname__}"
