"""A model after training: lookup, queries, saving and loading."""

from lexcontrast.model.loading import as_model, load
from lexcontrast.model.model import Model

__all__ = ["Model", "as_model", "load"]
