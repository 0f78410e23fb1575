"""Character n-grams, from which any string gets a vector."""

from lexcontrast.subwords.subwords import LONGEST_NGRAM, Bags, Subwords

__all__ = ["LONGEST_NGRAM", "Bags", "Subwords"]
