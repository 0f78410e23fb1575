"""With nothing set, the trainer suits small text, baskets and walks alike."""

import itertools
import random

import numpy as np
import pytest

import lexcontrast as lc
from lexcontrast.settings import Settings
from lexcontrast.training.schedule import with_schedule


def purity(model, groups):
    """The share of neighbours that are in a word's own group."""
    words = model.index_to_key
    near = model.most_similar_batch(words, topn=5)
    pairs = [(word, other) for word, found in zip(words, near, strict=True) for other, _ in found]
    return np.mean([int(word[1:]) % groups == int(other[1:]) % groups for word, other in pairs])


@pytest.mark.parametrize(("items", "groups", "count"), [(300, 15, 5000), (1000, 25, 8000)])
def test_baskets_are_learned(items, groups, count):
    rng, size = random.Random(0), items // groups
    baskets = [
        [
            f"i{group + groups * rank}" if rng.random() < 0.8 else f"i{rng.randrange(items)}"
            for rank in rng.choices(range(size), 1 / np.arange(1, size + 1), k=rng.randint(2, 5))
        ]
        for group in rng.choices(range(groups), k=count)
    ]
    assert purity(lc.Trainer(lexicon=None, workers=1).fit(baskets), groups) > 0.9


def test_walks_are_learned():
    rng, groups = random.Random(0), np.arange(300) % 6
    chances = np.where(groups[:, None] == groups, 0.12, 0.01)
    edges = np.triu(np.random.default_rng(0).random((300, 300)) < chances, 1)
    near = [np.flatnonzero(row).tolist() for row in edges | edges.T]
    walks = [
        [
            f"n{node}"
            for node in itertools.accumulate(
                range(39), lambda at, _: rng.choice(near[at]), initial=first
            )
        ]
        for first in [*range(300)] * 10
    ]
    assert purity(lc.Trainer(lexicon=None, workers=1).fit(walks), 6) > 0.83


def test_little_text_gets_more_epochs_and_the_report_says_so(
    wikipedia_sample, shared_data, monkeypatch
):
    monkeypatch.setenv("LEXCONTRAST_DATA", str(shared_data / "eval"))
    chosen, five = (
        lc.Trainer(vector_size=50, lexicon=None, workers=1, **more).fit(wikipedia_sample)
        for more in ({}, {"epochs": 5})
    )
    men = [
        lc.evaluate(m, tasks=["men"], split="dev", resamples=0)["men"].value for m in (chosen, five)
    ]
    assert men[0] > men[1] + 0.05
    assert chosen.settings["epochs"] == chosen.report.epochs == len(chosen.report.losses)
    assert f"epochs={chosen.report.epochs}, sample=0.0001" in str(chosen.report)


def test_a_large_corpus_gets_word2vecs_numbers_and_given_numbers_stand():
    counts = (7e6 / np.arange(1, 500_000)).astype(np.int64)
    chosen = with_schedule(Settings(), counts, lines=2_000_000)
    assert (chosen.epochs, chosen.sample) == (5, 1e-4)
    given = with_schedule(Settings(epochs=1, sample=0), counts, lines=2_000_000)
    assert (given.epochs, given.sample) == (1, 0)
