"""A model after training: lookup, queries, saving and loading."""

from lexcontrast.model.model import Model, as_model, load

__all__ = ["Model", "as_model", "load"]
