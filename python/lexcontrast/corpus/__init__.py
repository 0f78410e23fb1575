"""From whatever holds the user's text to a vocabulary and a file of word ids, in one pass."""

from lexcontrast.corpus.encoded import EncodedCorpus, VocabularyRules, encode
from lexcontrast.corpus.sources import Corpus, corpus_files, open_sources

__all__ = ["Corpus", "EncodedCorpus", "VocabularyRules", "corpus_files", "encode", "open_sources"]
