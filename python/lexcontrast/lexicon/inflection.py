"""Moved to `english`."""

from lexcontrast.lexicon.english import regular_forms

__all__ = ["regular_forms"]
