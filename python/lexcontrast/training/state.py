"""What a model keeps so that training can go on. The names are stored in model files."""

import numpy as np

from lexcontrast.contrast.relatedness import pack_tables
from lexcontrast.formats.tensors import Arrays
from lexcontrast.lexicon import Lexicon, english
from lexcontrast.model import Model
from lexcontrast.norms import Floats
from lexcontrast.weights import row_blocks

_GIVEN = "given."


def of_plain(contexts: Floats | None) -> Arrays:
    """The model's vectors are the word table itself."""
    return {} if contexts is None else {"context_vectors": contexts}


def of_packed(contexts: Floats) -> Arrays:
    """Fitting a map has packed both tables into the memory of `contexts`, in half precision."""
    return {"both_tables": contexts.view(np.float16)}


def of_mapped(words: Floats, contexts: Floats | None) -> Arrays:
    """The corpus vectors, before a map rewrites `words`. It spoils `contexts`."""
    if contexts is None:
        return {"word_vectors": words.copy()}
    for block in row_blocks(*words.shape):
        pack_tables(words, contexts, block)
    return of_packed(contexts)


def is_mapped(model: Model) -> bool:
    """Whether the model has its corpus vectors apart from its finished ones."""
    return not {"both_tables", "word_vectors"}.isdisjoint(model.state or ())


def has_contrast(model: Model) -> bool:
    """Whether a map made its vectors. Files of format version 1 do not hold that map."""
    is_graded = model.lexicon is not None and (model.settings or {}).get("objective") == "graded"
    return is_graded or model.contrast_map is not None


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
    own = used.links.own()
    return True, Lexicon.of_links(own) if len(own) else None
