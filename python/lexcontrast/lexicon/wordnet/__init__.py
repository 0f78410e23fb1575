"""Extracting links from a wordnet. Only this package imports NLTK."""

from lexcontrast.lexicon.wordnet.omw import extract_omw
from lexcontrast.lexicon.wordnet.princeton import adjective_lists, extract_english

__all__ = ["adjective_lists", "extract_english", "extract_omw"]
