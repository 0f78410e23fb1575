"""From the relations between senses to one link for each two words."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from nltk.corpus.reader.wordnet import WordNetCorpusReader

from lexcontrast.lexicon.links import Kind, Link
from lexcontrast.lexicon.recipes import RELATIONS, SENSE_EXPONENT, WEAKEST_LINK, Recipe
from lexcontrast.lexicon.wordnet.database import Senses, Synset


def _opposites(synset: Synset) -> list[Synset]:
    return [other.synset() for lemma in synset.lemmas() for other in lemma.antonyms()]


def _related_synsets(synset: Synset, recipe: Recipe) -> Iterator[tuple[str, Synset]]:
    for other in synset.similar_tos():
        yield "similar", other
    if recipe.is_graded:
        for other in synset.also_sees() + synset.verb_groups():
            yield "see also", other
        for other in synset.hypernyms():
            yield "hypernym", other
    if recipe.spread == "direct":
        return
    # A satellite adjective has no antonym of its own, and takes its head's.
    for head in synset.similar_tos() if synset.pos() == "s" else [synset]:
        for opposite in _opposites(head):
            yield "synset antonym", opposite
            if recipe.spread == "cluster" and synset.pos() == "s":
                for satellite in opposite.similar_tos():
                    yield "cluster antonym", satellite


def _sense_pairs(
    synset: Synset, recipe: Recipe, senses: Senses, is_english: bool
) -> Iterator[tuple[str, tuple[str, float], tuple[str, float]]]:
    own = senses(synset)
    for first, second in combinations(own.items(), 2):
        yield "synset", first, second
    for relation, other in _related_synsets(synset, recipe):
        for first, second in product(own.items(), senses(other).items()):
            yield relation, first, second
    if not is_english:
        # Links between single words are English's. Elsewhere the synsets are as direct as it gets.
        for other in _opposites(synset):
            for first, second in product(own.items(), senses(other).items()):
                yield "direct antonym", first, second
        return
    for lemma in synset.lemmas():
        derived = lemma.derivationally_related_forms() + lemma.pertainyms()
        by_relation = {"direct antonym": lemma.antonyms(), "derivation": derived * recipe.is_graded}
        for relation, others in by_relation.items():
            for other in others:
                word, partner, theirs = (
                    lemma.name().lower(),
                    other.name().lower(),
                    senses(other.synset()),
                )
                if word in own and partner in theirs:
                    yield relation, (word, own[word]), (partner, theirs[partner])


def sense_links(
    reader: WordNetCorpusReader, recipe: Recipe, senses: Senses, is_english: bool
) -> list[Link]:
    """One link for each two related words, from all the ways in which their senses are related."""
    # Each way is a separate chance that the link holds. The two numbers are the chances that no
    # way makes the words alike, and that none makes them opposed.
    doubts: dict[tuple[str, str], list[float]] = defaultdict(lambda: [1.0, 1.0])
    synonyms, direct = set(), set()
    for pos in recipe.pos:
        for synset in reader.all_synsets(pos):
            for relation, (first, share), (second, other_share) in _sense_pairs(
                synset, recipe, senses, is_english
            ):
                kind, strength = RELATIONS[relation]
                pair = min(first, second), max(first, second)
                strength *= (share * other_share) ** SENSE_EXPONENT
                doubts[pair][kind == Kind.ANTONYM] *= 1 - strength
                if kind == Kind.SYNONYM:
                    synonyms.add(pair)
                elif relation == "direct antonym":
                    direct.add(pair)
    links = []
    for pair, (not_alike, not_opposed) in doubts.items():
        if pair in direct or not_opposed <= not_alike:
            kind, strength = Kind.ANTONYM, 1 - not_opposed
        else:
            kind, strength = Kind.SYNONYM if pair in synonyms else Kind.KIN, 1 - not_alike
        if not recipe.is_graded:
            links.append((*pair, kind, 1.0))
        elif pair in direct or strength >= WEAKEST_LINK:
            links.append((*pair, kind, round(strength, 2)))
    return links
