"""The English links and adjective lists, from Princeton's WordNet."""

from functools import cache

from lexcontrast.files import StrPath
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.lexicon.recipes import Recipe
from lexcontrast.lexicon.wordnet.database import (
    Synset,
    english_uses,
    is_one_token,
    open_wordnet,
    senses_of,
)
from lexcontrast.lexicon.wordnet.forms import inflection_links
from lexcontrast.lexicon.wordnet.relations import sense_links


def extract_english(recipe: Recipe, folder: StrPath | None) -> Links:
    reader = open_wordnet(folder)
    senses = senses_of(english_uses(reader))

    @cache
    def without_names(synset: Synset) -> dict[str, float]:
        # The corpus knows names better, and their links only blur it.
        ordinary = set(synset.lemma_names())
        return {word: share for word, share in senses(synset).items() if word in ordinary}

    links = sense_links(
        reader, recipe, without_names if recipe.is_graded else senses, is_english=True
    )
    inflections = inflection_links(reader, {word for link in links for word in link[:2]})
    # The last link between two words is the one kept.
    ranked = sorted(links + inflections, key=lambda link: link[2] == Kind.ANTONYM)
    return Links.of(ranked, Source.WORDNET).distinct()


def adjective_lists(folder: StrPath | None) -> tuple[list[str], list[tuple[str, str]]]:
    """All adjectives, and each one's antonym in its first sense."""
    reader = open_wordnet(folder)
    adjectives = sorted(filter(is_one_token, reader.all_lemma_names("a")))
    pairs = [
        (word, opposite.name().lower())
        for word in adjectives
        for opposite in reader.lemmas(word, "a")[0].antonyms()[:1]
    ]
    return adjectives, [pair for pair in pairs if is_one_token(pair[1]) and pair[0] != pair[1]]
