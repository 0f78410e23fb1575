"""The English links and adjective lists, from Princeton's WordNet."""

from dataclasses import replace
from typing import Any

import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from numpy.typing import NDArray

from lexcontrast.files import StrPath
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.lexicon.recipes import Recipe
from lexcontrast.lexicon.synsets.linking import Senses, Ways, sense_links
from lexcontrast.lexicon.wordnet.database import (
    Synset,
    english_uses,
    is_single_word,
    open_wordnet,
)
from lexcontrast.lexicon.wordnet.forms import inflection_links
from lexcontrast.lexicon.wordnet.graph import derived_lemmas, key_of, synset_graph
from lexcontrast.words.languages import ENGLISH

# Where each sense is in a `Senses`.
_Places = dict[tuple[Synset, str], int]

_RAREST_SENSE_PERCENT = 5


def extract_english(recipe: Recipe, folder: StrPath | None) -> Links:
    reader = open_wordnet(folder)
    senses, places = _senses(reader, recipe)
    links = sense_links(synset_graph(reader), senses, recipe, _ways_by_word(places)).trimmed()

    forms = inflection_links(reader, set(filter(is_single_word, links.words)))
    links = links.followed_by(Links.of(forms, Source.WORDNET))
    # The last link between two words is the one kept.
    links = links.select(np.argsort(links.kinds == Kind.ANTONYM, kind="stable"))
    index = {word: place for place, word in enumerate(sorted(links.words))}
    in_order = links.renamed(list(index), np.array([index[word] for word in links.words]))
    return replace(in_order.distinct(), language=ENGLISH)


def sense_arrays(links: Links, folder: StrPath | None) -> dict[str, NDArray[Any]]:
    """The senses of the single words of `links`, as `shipped.english_senses` reads them."""
    senses, _ = _senses(open_wordnet(folder), Recipe.named("graded"))
    places = [links.index.get(word, -1) if is_single_word(word) else -1 for word in senses.words]
    words, percent = np.array(places, np.int32)[senses.word_of], np.round(100 * senses.shares)
    kept = (words >= 0) & (percent >= _RAREST_SENSE_PERCENT)
    return {
        "words": words[kept],
        "synsets": senses.synset_of[kept].astype(np.int32),
        "percent": percent[kept].astype(np.uint8),
    }


def _senses(reader: WordNetCorpusReader, recipe: Recipe) -> tuple[Senses, _Places]:
    uses = english_uses(reader)
    words = sorted(uses)
    listed = sorted(
        (key_of(synset), place, count / sum(uses[word].values()), synset)
        for place, word in enumerate(words)
        for synset, count in uses[word].items()
        if _counts(word, synset, recipe)
    )
    keys, word_of = np.array([sense[:2] for sense in listed]).reshape(-1, 2).T
    shares = np.array([sense[2] for sense in listed])
    senses = Senses(words, word_of, synset_graph(reader).numbers(keys), shares, np.ones(len(keys)))
    return senses, {(synset, words[word]): at for at, (_, word, _, synset) in enumerate(listed)}


def _counts(word: str, synset: Synset, recipe: Recipe) -> bool:
    if not is_single_word(word):
        return recipe.is_graded
    # The corpus knows names better, and in lower case many are other words: `us`, `bush`.
    return not recipe.is_graded or word in synset.lemma_names()


def _ways_by_word(places: _Places) -> Ways:
    """English's antonyms and derivations join single words, not whole synsets."""
    ways: dict[str, list[tuple[int, int]]] = {"direct antonym": [], "derivation": []}
    for synset in dict.fromkeys(synset for synset, _ in places):
        for lemma in synset.lemmas():
            for pairs, others in zip(
                ways.values(), (lemma.antonyms(), derived_lemmas(lemma)), strict=True
            ):
                for other in others:
                    first, second = (
                        places.get((x.synset(), x.name().lower())) for x in (lemma, other)
                    )
                    if first is not None and second is not None:
                        pairs.append((first, second))
    return {name: np.array(pairs, np.intp).reshape(-1, 2) for name, pairs in ways.items()}


def adjective_lists(folder: StrPath | None) -> tuple[list[str], list[tuple[str, str]]]:
    """All adjectives, and each one's antonym in its first sense."""
    reader = open_wordnet(folder)
    adjectives = sorted(filter(is_single_word, reader.all_lemma_names("a")))
    pairs = [
        (word, opposite.name().lower())
        for word in adjectives
        for opposite in reader.lemmas(word, "a")[0].antonyms()[:1]
    ]
    return adjectives, [pair for pair in pairs if is_single_word(pair[1]) and pair[0] != pair[1]]
