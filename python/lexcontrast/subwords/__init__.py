"""Character n-grams, from which any string gets a vector."""

from lexcontrast.subwords.subwords import Bags, Subwords

__all__ = ["Bags", "Subwords"]
