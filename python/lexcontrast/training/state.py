"""What a model keeps so that training can go on. The names are stored in model files."""

import numpy as np

from lexcontrast.formats.tensors import Arrays
from lexcontrast.lexicon import Lexicon, english
from lexcontrast.model import Model
from lexcontrast.norms import Floats

_GIVEN = "given."


def of_plain(contexts: Floats) -> Arrays:
    """The model's vectors are the word table itself."""
    return {"context_vectors": contexts}


def of_mapped(contexts: Floats) -> Arrays:
    """The contrast map has rewritten the word table, and packed both into the context table."""
    return {"both_tables": contexts.view(np.float16)}


def is_mapped(model: Model) -> bool:
    return "both_tables" in (model.state or {})


def of_lexicon(built_in: bool, given: Lexicon | None) -> Arrays:
    """`Model.lexicon` has only the pairs that were used. Later text may bring the others' words."""
    arrays = {} if given is None else given.to_arrays()
    return {"built_in": np.array([built_in])} | {_GIVEN + name: a for name, a in arrays.items()}


def lexicon_of(model: Model) -> tuple[bool, Lexicon | None]:
    """Whether the model had its language's built-in pairs, and the pairs that it was given."""
    state = model.state or {}
    if "built_in" in state:
        given = {k.removeprefix(_GIVEN): v for k, v in state.items() if k.startswith(_GIVEN)}
        return bool(state["built_in"][0]), Lexicon.from_arrays(given) if given else None
    used = model.lexicon
    if used is None or used.links.is_own.all():
        return False, used
    if not english.looks_english(model.index_to_key, model.counts):
        return False, used
    own = used.links.select(used.links.is_own).trimmed()
    return True, Lexicon.of_links(own) if len(own) else None
