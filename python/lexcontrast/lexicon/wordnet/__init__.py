"""Reading a WordNet database. Only this package imports NLTK."""

from lexcontrast.lexicon.wordnet.database import open_wordnet
from lexcontrast.lexicon.wordnet.graph import synset_graph
from lexcontrast.lexicon.wordnet.princeton import adjective_lists, extract_english, sense_arrays

__all__ = ["adjective_lists", "extract_english", "open_wordnet", "sense_arrays", "synset_graph"]
