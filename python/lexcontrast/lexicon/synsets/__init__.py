"""From a wordnet's senses to links between words, for any language and without NLTK."""
