"""The relations between the synsets of a WordNet database."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from lexcontrast.lexicon.recipes import RELATIONS
from lexcontrast.lexicon.synsets.graph import SynsetGraph, synset_key
from lexcontrast.lexicon.wordnet.database import Synset


def key_of(synset: Synset) -> int:
    return synset_key(synset.offset(), synset.pos())


@cache
def synset_graph(reader: WordNetCorpusReader) -> SynsetGraph:
    synsets = sorted(reader.all_eng_synsets(), key=key_of)
    keys = np.array([key_of(synset) for synset in synsets], np.int32)
    edges: dict[str, list[tuple[int, int]]] = {name: [] for name in RELATIONS if name != "synset"}
    for synset in synsets:
        for relation, other in _related(synset):
            edges[relation].append((key_of(synset), key_of(other)))
    return SynsetGraph(
        keys,
        np.array([sum(lemma.count() for lemma in s.lemmas()) for s in synsets], np.uint16),
        np.array([bool(synset.instance_hypernyms()) for synset in synsets]),
        {
            name: np.searchsorted(keys, sorted(pairs)).astype(np.int32).reshape(-1, 2)
            for name, pairs in edges.items()
        },
    )


def derived_lemmas(lemma: Synset) -> list[Synset]:
    return lemma.derivationally_related_forms() + lemma.pertainyms()


def _opposites(synset: Synset) -> list[Synset]:
    return [other.synset() for lemma in synset.lemmas() for other in lemma.antonyms()]


def _related(synset: Synset) -> Iterator[tuple[str, Synset]]:
    derived = {other.synset() for lemma in synset.lemmas() for other in derived_lemmas(lemma)}
    for relation, others in {
        "similar": synset.similar_tos(),
        "see also": synset.also_sees() + synset.verb_groups(),
        "hypernym": synset.hypernyms(),
        "derivation": derived,
        "direct antonym": _opposites(synset),
    }.items():
        for other in others:
            yield relation, other
    # A satellite adjective has no antonym of its own, and takes its head's.
    is_satellite = synset.pos() == "s"
    for head in synset.similar_tos() if is_satellite else [synset]:
        for opposite in _opposites(head):
            yield "synset antonym", opposite
            for satellite in opposite.similar_tos() if is_satellite else ():
                yield "cluster antonym", satellite
