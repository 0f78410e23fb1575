"""The lemmas of words in languages other than English, through simplemma."""

from collections.abc import Sequence

# It has one dictionary for Serbian, Croatian and Bosnian, and none for Norwegian as a whole.
_DICTIONARIES = {"sr": "hbs", "hr": "hbs", "bs": "hbs", "no": "nb"}


def lemmas_of(words: Sequence[str], language: str) -> list[str]:
    """Each word's lemma, or the word itself where the word or the language is unknown."""
    from simplemma.strategies import DefaultStrategy, TrieDictionaryFactory
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _DICTIONARIES.get(language, language)
    if code not in SUPPORTED_LANGUAGES:
        return list(words)
    # A dictionary takes seconds to unpack. As a trie it is kept in the user's cache folder.
    lemma_of = DefaultStrategy(dictionary_factory=TrieDictionaryFactory()).get_lemma
    return [(word and lemma_of(word, code)) or word for word in words]
