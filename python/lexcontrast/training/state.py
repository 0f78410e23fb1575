"""What a model keeps so that training can go on. The names are stored in model files."""

import numpy as np

from lexcontrast.formats.native import Arrays
from lexcontrast.model import Model
from lexcontrast.norms import Floats


def of_plain(contexts: Floats) -> Arrays:
    """The model's vectors are the word table itself."""
    return {"context_vectors": contexts}


def of_finished(contexts: Floats) -> Arrays:
    """The fitted step has rewritten the word table, and packed both into the context table."""
    return {"both_tables": contexts.view(np.float16)}


def tables_of(model: Model) -> tuple[Floats, Floats]:
    """The word and context tables that the training loop left. Others' vectors have no contexts."""
    state = model.state or {}
    if "both_tables" in state:
        words, contexts = np.hsplit(state["both_tables"], 2)
        return words, contexts
    no_contexts = np.broadcast_to(np.float32(0), model.vectors.shape)
    return model.vectors, state.get("context_vectors", no_contexts)
