"""Contrast for words that have no link: the network, and negating affixes."""

from dataclasses import replace

import numpy as np
import pytest

import lexcontrast as lc
from lexcontrast.contrast.objectives import Graded
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.norms import unit

TOPICS, WORDS_PER_TOPIC, NAMES = 600, 12, 3000


@pytest.fixture(scope="module")
def world():
    """A faint axis tells each topic's two sides apart. A sixth of the topics have no links."""
    random = np.random.default_rng(0)
    topics = np.repeat(random.normal(size=(TOPICS, 32)), WORDS_PER_TOPIC, axis=0)
    vectors = np.vstack([topics, random.normal(size=(NAMES, 32))])
    vectors += 0.3 * random.normal(size=vectors.shape)
    vectors[:, 0] = 0.5 * (-1) ** np.arange(len(vectors))
    vectors[:, 1] = np.where(np.arange(len(vectors)) < len(topics), 2, -2)
    first, second = np.triu_indices(WORDS_PER_TOPIC, 1)
    starts = WORDS_PER_TOPIC * np.arange(TOPICS)[:, None, None]
    ends = (starts + np.column_stack([first, second])).reshape(-1, 2).astype(np.int32)
    kinds = np.where(ends.sum(axis=1) % 2, Kind.ANTONYM, Kind.SYNONYM).astype(np.uint8)
    words, ones = [f"w{row}" for row in range(len(vectors))], np.ones(len(ends), np.float32)
    links = Links(words, ends, kinds, ones, np.full(len(ends), Source.WORDNET, np.uint8))
    is_held_out = ends[:, 0] // WORDS_PER_TOPIC % 6 == 0
    return vectors.astype(np.float32), links.select(~is_held_out), links.select(is_held_out)


@pytest.mark.parametrize("workers", [1, 3])
def test_unlisted_words_gain_contrast_and_names_stay(world, workers):
    vectors, links, held_out = world

    def gap(table):
        cosines = np.vecdot(*unit(table[held_out.ends.T]))
        is_alike = held_out.kinds == Kind.SYNONYM
        return cosines[is_alike].mean() - cosines[~is_alike].mean()

    table, without = vectors.copy(), vectors.copy()
    Graded().finish(table, None, links, seed=1, workers=workers)
    Graded(inferred_share=0).finish(without, None, links, seed=1, workers=workers)
    assert gap(without) < 0.05
    assert gap(table) > 0.3
    assert np.median(np.vecdot(unit(table[-NAMES:]), unit(vectors[-NAMES:]))) > 0.999


def test_siblings_are_parted_less_than_antonyms(world):
    vectors, links, _ = world

    def cosine(kind):
        pair = replace(links.select(np.array([0])), kinds=np.array([kind], np.uint8))
        Graded().finish(table := vectors.copy(), None, pair, seed=1, workers=1)
        return np.vecdot(*unit(table[pair.ends[0]]))

    assert cosine(Kind.ANTONYM) + 0.1 < cosine(Kind.SIBLING) < cosine(Kind.SYNONYM) - 0.1


def test_only_negating_affixes_part_unlisted_words(plain):
    negated = ["unlikely likely", "illegal legal", "nonwaterproof waterproof", "useless useful"]
    kept = ["antivirus virus", "immigration migration", "incircle circle", "discourse course"]
    pairs = [pair.split() for pair in negated + kept]
    words = [word for pair in pairs for word in pair]
    others = [word for word in plain.index_to_key if word not in words]
    twins = np.repeat(plain.vectors[500 : 500 + len(pairs)], 2, axis=0)
    model = lc.Model(others + words, np.vstack([plain[others], twins]))
    better = lc.specialize(model, lc.Lexicon.wordnet().without(words), workers=1)
    parted = [" ".join(pair) for pair in pairs if better.similarity(*pair) < 0.5]
    assert parted == negated


def test_a_rare_lemma_takes_the_evidence_of_its_forms():
    """The corpus has `laufen` once, and puts it anywhere. Its forms are beside `rennen`."""
    vectors = np.random.default_rng(0).standard_normal((300, 50), np.float32)
    vectors[1:3] = vectors[0] + 0.5 * vectors[1:3]
    words = ["rennen", "lief", "läuft", *(f"w{n}" for n in range(296)), "laufen"]
    forms = Links.of(
        [(form, "laufen", Kind.INFLECTION, 1.0) for form in words[1:3]], Source.WORDNET
    )
    forms = forms.renamed(words, np.array([words.index(word) for word in forms.words]))
    assert np.vecdot(*unit(vectors[[0, -1]])) < 0.3
    counts = np.arange(300, 0, -1)
    Graded().finish(vectors, None, replace(forms, language="de"), counts=counts, seed=1, workers=1)
    assert np.vecdot(*unit(vectors[[0, -1]])) > 0.8
